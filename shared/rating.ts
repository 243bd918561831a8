import type { PersonaBody } from "./persona.ts";

/** Whether the switch that blurs portraits applies. */
export function isMature({ rating }: PersonaBody): boolean {
  return rating === "mature" || rating === "explicit";
}
