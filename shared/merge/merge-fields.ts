/** Merges the fields that are not prompt text. */
import { isEqual } from "es-toolkit";
import { inWords } from "../lenses/in-words.ts";
import {
  FIELD_LABELS,
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
  setField,
  valueAsText,
} from "../persona/body-fields.ts";
import { DETAIL_FIELDS } from "../persona/injected-text.ts";
import type { PersonaBody, PersonaDraft } from "../persona/persona.ts";
import { formatPronounSet, pronounSetOf } from "../persona/pronouns.ts";
import { mergeText } from "./merge-text.ts";
import { withParts } from "./merge-writing.ts";
import { mergedList, type Sides } from "./sides.ts";

/** Apps hold one or the other, and each can stand for both. */
const PRONOUNS: FieldPath[] = ["identity.pronouns", "identity.pronounSet"];
const GROUPS: FieldPath[][] = [
  ...FIELD_PATHS.filter(
    (path) => !PRONOUNS.includes(path) && !/^(content|sections\..*|knowledgeRefs|media\..*)$/.test(path),
  ).map((path) => [path]),
  PRONOUNS,
];
const PROSE: FieldPath[] = ["brief", "identity.tagline", "chatInjection.wrapper"];
/** An export fills an app's one subtitle from the other when its own is empty. */
const STAND_INS: Partial<Record<FieldPath, FieldPath>> = {
  brief: "identity.tagline",
  "identity.tagline": "brief",
};
/** Some formats have this only in place of a picture, so its absence says nothing, and no codec writes it alone. */
const IMAGE_URL: FieldPath = "presentation.imageUrl";

function withFields(draft: PersonaDraft, from: PersonaDraft, paths: FieldPath[]): PersonaDraft {
  const body = paths.reduce((body, path) => setField(body, path, getField(from.body, path)), draft.body);
  return { ...draft, body };
}

const shown = ({ body }: PersonaDraft, paths: FieldPath[]): string =>
  paths.map((path) => valueAsText(getField(body, path))).find(isFilled) ?? "";

/** Where the displayed pronouns and the set said the same, a change to one does not leave the other stale. */
function withPronounsAgreeing(before: PersonaBody, after: PersonaBody): PersonaBody {
  const { pronouns, pronounSet } = before.identity ?? {};
  const [old, set] = [pronounSetOf(before), after.identity?.pronounSet];
  const named = pronounSetOf({ ...before, identity: { pronouns } });
  const agreed = old && (!pronouns || pronouns === formatPronounSet(old) || isEqual(named, old));
  if (!agreed) return after;
  if (isEqual(set, pronounSet)) return setField(after, "identity.pronounSet", undefined);
  const isStale = pronouns && after.identity?.pronouns === pronouns;
  return isStale ? setField(after, "identity.pronouns", set && formatPronounSet(set)) : after;
}

function mergeGroup(ours: PersonaDraft, paths: FieldPath[], sides: Sides): PersonaDraft {
  const { base, theirs, readsAlike, onlyAdds, ask } = sides;
  const [path] = paths as [FieldPath];
  // A detail that went out as a line of the text comes back in the text, and is merged there.
  const isInText = !base && ours.sendsDetails && DETAIL_FIELDS.some((field) => field === path);
  const reference = base ?? (isInText ? { ...ours, sendsDetails: undefined } : ours);
  const changed = paths.filter(
    (each) => !isEqual(getField(reference.body, each), getField(theirs.body, each)),
  );
  const mayLack = onlyAdds || isInText || path === IMAGE_URL;
  if (!changed.length || (mayLack && !isFilled(shown(theirs, paths)))) return ours;
  const isLike = (one: PersonaDraft, other: PersonaDraft): boolean =>
    path === IMAGE_URL
      ? shown(one, paths) === shown(other, paths)
      : readsAlike(withFields(reference, one, paths), withFields(reference, other, paths));
  if (isLike(reference, theirs) || isLike(ours, theirs)) return ours;

  const [mine, standIn] = [shown(ours, paths), STAND_INS[path] ? shown(ours, [STAND_INS[path]]) : ""];
  const isStandingIn = !isFilled(mine) && isFilled(standIn);
  if (isStandingIn && standIn.trim() === shown(theirs, paths).trim()) return ours;
  const taken = withFields(
    ours,
    theirs,
    base ? changed : changed.filter((each) => paths.length === 1 || getField(theirs.body, each)),
  );
  if (paths === PRONOUNS) taken.body = withPronounsAgreeing(ours.body, taken.body);
  if (isStandingIn || (base ? isLike(base, ours) : !isFilled(mine))) return taken;

  if (path === "traits") {
    const lists = [base?.body.traits ?? [], ours.body.traits ?? [], theirs.body.traits ?? []] as const;
    return { ...ours, body: setField(ours.body, path, mergedList(...lists)) };
  }
  const title = FIELD_LABELS[path];
  if (base && PROSE.includes(path)) {
    const texts = { base: shown(base, paths), theirs: shown(theirs, paths) };
    return withParts(ours, mergeText({ parts: [{ field: path, title, text: mine }], ...texts, ask }));
  }
  const side = ask({
    kind: "value",
    fields: changed,
    label: title,
    ours: inWords(path, mine),
    theirs: inWords(path, shown(theirs, paths)),
  });
  return side === "theirs" ? taken : ours;
}

export function mergeFields(ours: PersonaDraft, sides: Sides): PersonaDraft {
  return GROUPS.reduce((merged, paths) => mergeGroup(merged, paths, sides), ours);
}
