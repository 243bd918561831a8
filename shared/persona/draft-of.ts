/** Apart from the schemas, which the page starts without. */
export const DRAFT_KEYS = [
  "body",
  "textMode",
  "crop",
  "lorebookRefs",
  "sendsDetails",
  "sendsSectionsAsShown",
  "variants",
] as const;
type DraftKey = (typeof DRAFT_KEYS)[number];

/** The draft alone, out of a record or anything else that holds one. */
export function draftOf<Holder extends Partial<Record<DraftKey, unknown>>>(
  holder: Holder,
): Pick<Holder, DraftKey> {
  return Object.fromEntries(DRAFT_KEYS.flatMap((key) => (holder[key] ? [[key, holder[key]]] : []))) as Pick<
    Holder,
    DraftKey
  >;
}
