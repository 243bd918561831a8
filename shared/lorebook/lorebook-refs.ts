import { setField } from "../persona/body-fields.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import type { LorebookSummary } from "./lorebook.ts";

/** Sets the references, and forgets the links of those that are gone. */
export function withRefs({ bookLinks = {}, ...draft }: PersonaDraft, refs: string[]): PersonaDraft {
  const links = Object.entries(bookLinks).filter(([ref]) => refs.includes(ref));
  const body = setField(draft.body, "knowledgeRefs", refs);
  return links.length ? { ...draft, body, bookLinks: Object.fromEntries(links) } : { ...draft, body };
}

/** Links a stored book under its name. A reference of that name that has no entries yet gains these. */
export function withBook(draft: PersonaDraft, { id, name }: LorebookSummary): PersonaDraft {
  const links = draft.bookLinks ?? {};
  if (Object.values(links).some(({ book }) => book === id)) return draft;
  let ref = name;
  for (let count = 2; links[ref]?.book; count++) ref = `${name} (${count})`;
  const refs = [...new Set([...(draft.body.knowledgeRefs ?? []), ref])];
  return withRefs({ ...draft, bookLinks: { ...links, [ref]: { ...links[ref], book: id } } }, refs);
}
