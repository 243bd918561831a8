/** Apart from the schemas, which the page starts without. */
import type { PersonaDraft } from "./persona.ts";

const IN_DRAFT: Record<keyof PersonaDraft, true> = {
  body: true,
  textMode: true,
  crop: true,
  lorebookRefs: true,
  sendsDetails: true,
  sendsSectionsAsShown: true,
  variants: true,
};

export const DRAFT_KEYS = Object.keys(IN_DRAFT) as (keyof PersonaDraft)[];

/** The draft alone, out of a record or anything else that holds one. */
export function draftOf(holder: PersonaDraft): PersonaDraft {
  return Object.fromEntries(
    DRAFT_KEYS.flatMap((key) => (holder[key] ? [[key, holder[key]]] : [])),
  ) as PersonaDraft;
}
