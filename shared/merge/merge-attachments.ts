/** Merges what a persona points to: its lorebooks and its portrait. */

import { withRefs } from "../lorebook/lorebook-refs.ts";
import { FIELD_LABELS, setField } from "../persona/body-fields.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { portraitsOf, withPortraitList } from "../persona/portraits.ts";
import type { Sides } from "./sides.ts";

const refsOf = (draft?: PersonaDraft): string[] => draft?.body.knowledgeRefs ?? [];

export function mergeLorebookRefs(
  ours: PersonaDraft,
  { base, theirs, readsAlike, ask }: Sides,
): PersonaDraft {
  /** An app may know our lorebook under a reference of its own. */
  const ourRef = (ref: string, holder: PersonaDraft): string | undefined => {
    const alone = (one: string, { lorebookRefs }: PersonaDraft): PersonaDraft =>
      withRefs({ ...theirs, lorebookRefs }, [one]);
    const lorebook = holder.lorebookRefs?.[ref]?.lorebook;
    const isShown = !readsAlike(alone(ref, holder), withRefs(theirs, []));
    return refsOf(ours).find(
      (own) =>
        own === ref ||
        (lorebook && ours.lorebookRefs?.[own]?.lorebook === lorebook) ||
        (isShown && readsAlike(alone(own, ours), alone(ref, holder))),
    );
  };
  const isHeld = (ref: string): boolean =>
    base !== undefined &&
    !readsAlike(
      base,
      withRefs(
        base,
        refsOf(base).filter((other) => other !== ref),
      ),
    );
  const removed = refsOf(base)
    .filter((ref) => !refsOf(theirs).includes(ref) && isHeld(ref))
    .map((ref) => ourRef(ref, base as PersonaDraft));
  const lorebookRefs = { ...ours.lorebookRefs };
  const added: string[] = [];

  for (const ref of refsOf(theirs)) {
    const [own, entry] = [ourRef(ref, theirs), theirs.lorebookRefs?.[ref]];
    if (own === undefined) {
      if (refsOf(base).includes(ref)) continue;
      added.push(ref);
      if (entry) lorebookRefs[ref] = entry;
      continue;
    }
    const [was, mine] = [base?.lorebookRefs?.[ref]?.lorebook, lorebookRefs[own]?.lorebook];
    if (!entry?.lorebook || [was, mine].includes(entry.lorebook)) continue;
    const name = entry.name ?? ref;
    const isTaken =
      !mine ||
      was !== undefined ||
      ask({
        kind: "value",
        label: FIELD_LABELS.knowledgeRefs,
        fields: ["knowledgeRefs"],
        ours: `Your entries of “${name}”`,
        theirs: `Their entries of “${name}”`,
      }) === "theirs";
    if (isTaken) lorebookRefs[own] = { ...entry, ...lorebookRefs[own], lorebook: entry.lorebook };
  }
  // An app that links one lorebook gets the first, so what they chose goes first. With no base, ours leads.
  const kept = refsOf(ours).filter((ref) => !removed.includes(ref));
  return withRefs({ ...ours, lorebookRefs }, base ? [...added, ...kept] : [...kept, ...added]);
}

/** A copy without a picture has not lost it: most formats can leave it behind. */
export function mergePortrait(ours: PersonaDraft, { base, theirs, ask }: Sides): PersonaDraft {
  const [was, mine, portrait] = [base, ours, theirs].map((draft) => draft?.body.media?.portrait);
  if (!portrait || [was?.ref, mine?.ref].includes(portrait.ref)) return ours;
  const field = "media.portrait";
  const isTaken =
    mine?.ref === was?.ref ||
    ask({
      kind: "portrait",
      fields: [field],
      label: FIELD_LABELS[field],
      ours: mine?.ref ?? "",
      theirs: portrait.ref,
    }) === "theirs";
  return isTaken ? { ...ours, crop: theirs.crop, body: setField(ours.body, field, portrait) } : ours;
}

/** New ones are added. None is taken away: a variant may use it, and most files leave them behind. */
export function mergeOtherPortraits(ours: PersonaDraft, { base, theirs }: Sides): PersonaDraft {
  const known = [...portraitsOf(ours), ...(base?.body.media?.portraits ?? [])].map(({ ref }) => ref);
  const added = (theirs.body.media?.portraits ?? []).filter(({ ref }) => !known.includes(ref));
  return added.length
    ? { ...ours, body: withPortraitList(ours.body, [...(ours.body.media?.portraits ?? []), ...added]) }
    : ours;
}
