import type { PersonaBody } from "./persona.ts";

/** For what knows only two ratings: the switch that blurs portraits, and RoleCall's "after dark". */
export function isMature({ rating }: PersonaBody): boolean {
  return rating === "mature" || rating === "explicit";
}
