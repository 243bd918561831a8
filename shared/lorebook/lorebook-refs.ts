import { displayName } from "../library/wording.ts";
import { setField } from "../persona/body-fields.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { editThrough } from "../persona/variants.ts";
import type { LorebookSummary } from "./lorebook.ts";
import { lorebookName } from "./lorebook-name.ts";

/** Sets the references, and forgets the links of those that are gone. */
export function withRefs({ lorebookRefs = {}, ...draft }: PersonaDraft, refs: string[]): PersonaDraft {
  const links = Object.entries(lorebookRefs).filter(([ref]) => refs.includes(ref));
  const body = setField(draft.body, "knowledgeRefs", refs);
  return links.length ? { ...draft, body, lorebookRefs: Object.fromEntries(links) } : { ...draft, body };
}

/** Links a stored book under its name. A reference of that name that has no entries yet gains these. */
export function withLorebook(
  draft: PersonaDraft,
  { id, name }: Pick<LorebookSummary, "id" | "name">,
): PersonaDraft {
  const links = draft.lorebookRefs ?? {};
  if (Object.values(links).some(({ lorebook }) => lorebook === id)) return draft;
  const wanted = lorebookName({ name });
  let ref = wanted;
  for (let count = 2; links[ref]?.lorebook; count++) ref = `${wanted} (${count})`;
  const refs = [...new Set([...(draft.body.knowledgeRefs ?? []), ref])];
  return withRefs({ ...draft, lorebookRefs: { ...links, [ref]: { ...links[ref], lorebook: id } } }, refs);
}

export function withoutLorebook(draft: PersonaDraft, id: string): PersonaDraft {
  const refs = draft.body.knowledgeRefs ?? [];
  const staying = refs.filter((ref) => draft.lorebookRefs?.[ref]?.lorebook !== id);
  return staying.length === refs.length ? draft : withRefs(draft, staying);
}

/** Unlinks it from the base and from every variant. */
export function withoutLorebookAnywhere(draft: PersonaDraft, id: string): PersonaDraft {
  return (draft.variants ?? [])
    .filter((variant) => linkedLorebooks(variant).includes(id))
    .reduce(
      (whole, variant) => editThrough(whole, variant.id, (plain) => withoutLorebook(plain, id)),
      withoutLorebook(draft, id),
    );
}

/** The ids of the stored lorebooks that a draft links, in its order. */
export function linkedLorebooks({
  body,
  lorebookRefs,
}: Pick<PersonaDraft, "body" | "lorebookRefs">): string[] {
  return [...new Set((body.knowledgeRefs ?? []).flatMap((ref) => lorebookRefs?.[ref]?.lorebook ?? []))];
}

/** The same with those that only a variant links. */
export function allLinkedLorebooks(draft: PersonaDraft): string[] {
  return [...new Set([draft, ...(draft.variants ?? [])].flatMap(linkedLorebooks))];
}

/** What a lorebook that is made for this persona is called. */
export const loreNameFor = ({ body }: PersonaDraft): string => `${displayName(body.name)}'s lore`;
