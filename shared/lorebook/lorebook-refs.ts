import { setField } from "../persona/body-fields.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import type { LorebookSummary } from "./lorebook.ts";

/** Sets the references, and forgets the links of those that are gone. */
export function withRefs({ lorebookRefs = {}, ...draft }: PersonaDraft, refs: string[]): PersonaDraft {
  const links = Object.entries(lorebookRefs).filter(([ref]) => refs.includes(ref));
  const body = setField(draft.body, "knowledgeRefs", refs);
  return links.length ? { ...draft, body, lorebookRefs: Object.fromEntries(links) } : { ...draft, body };
}

/** Links a stored book under its name. A reference of that name that has no entries yet gains these. */
export function withBook(draft: PersonaDraft, { id, name }: LorebookSummary): PersonaDraft {
  const links = draft.lorebookRefs ?? {};
  if (Object.values(links).some(({ lorebook }) => lorebook === id)) return draft;
  let ref = name;
  for (let count = 2; links[ref]?.lorebook; count++) ref = `${name} (${count})`;
  const refs = [...new Set([...(draft.body.knowledgeRefs ?? []), ref])];
  return withRefs({ ...draft, lorebookRefs: { ...links, [ref]: { ...links[ref], lorebook: id } } }, refs);
}
