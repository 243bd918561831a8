import type { PersonaSummary, ShelfFilter } from "../../../shared/library/shelf.ts";

function stateOf({ apps }: PersonaSummary, { links = {} }: ShelfFilter): ShelfFilter["state"] {
  if (!apps) return "unconnected";
  if (apps.some(({ link }) => links[link] === "attention")) return "attention";
  return apps.some(({ link, isWaiting }) => isWaiting || links[link]) ? "waiting" : "in-step";
}

export function fitsFilter(persona: PersonaSummary, filter: ShelfFilter): boolean {
  if (filter.app && !persona.platforms?.includes(filter.app)) return false;
  if (filter.isUnfiled && (persona.folder || persona.tags.length)) return false;
  return !filter.state || stateOf(persona, filter) === filter.state;
}
