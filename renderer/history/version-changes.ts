import { isEqual, omit } from "es-toolkit";
import { inWords } from "../../shared/lenses/in-words.ts";
import {
  FIELD_LABELS,
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
  setField,
  valueAsText,
} from "../../shared/persona/body-fields.ts";
import type { PersonaDraft, PortraitChoice } from "../../shared/persona/persona.ts";
import type { Change } from "./change.ts";
import { listChanges } from "./list-changes.ts";

/** Settings beside the body that mean nothing without their field. */
function companionsOf(path: FieldPath, { crop, lorebookRefs }: PersonaDraft): Partial<PersonaDraft> {
  if (path === "media.portrait") return { crop };
  return path === "knowledgeRefs" ? { lorebookRefs } : {};
}

function pictureOf({ body, crop }: PersonaDraft): PortraitChoice[] {
  return body.media?.portrait ? [{ ...body.media.portrait, crop }] : [];
}

/** One field in two drafts, whether or not it differs. */
export function fieldChange(path: FieldPath, version: PersonaDraft, present: PersonaDraft): Change {
  const before = getField(version.body, path);
  return {
    key: path,
    label: FIELD_LABELS[path],
    before: inWords(path, valueAsText(before)),
    after: inWords(path, valueAsText(getField(present.body, path))),
    ...(path === "media.portrait" && { pictures: { before: pictureOf(version), after: pictureOf(present) } }),
    restore: (draft) => ({
      ...draft,
      ...companionsOf(path, version),
      body: setField(draft.body, path, before),
    }),
  };
}

function differs(path: FieldPath, version: PersonaDraft, present: PersonaDraft): boolean {
  const [before, after] = [getField(version.body, path), getField(present.body, path)];
  if (!isFilled(before) && !isFilled(after)) return false;
  return !isEqual(before, after) || !isEqual(companionsOf(path, version), companionsOf(path, present));
}

const SWITCHES = [
  { key: "textMode", label: "Sections are sent", set: "No", unset: "Yes" },
  { key: "sendsDetails", label: "Details in the text", set: "Yes", unset: "No" },
  { key: "sendsSectionsAsShown", label: "Sections are sent as shown", set: "Yes", unset: "No" },
] as const;

function switchChanges(version: PersonaDraft, present: PersonaDraft): Change[] {
  return SWITCHES.filter(({ key }) => !version[key] !== !present[key]).map(({ key, label, set, unset }) => ({
    key,
    label,
    before: version[key] ? set : unset,
    after: present[key] ? set : unset,
    restore: (draft) => ({ ...omit(draft, [key]), ...(version[key] && { [key]: version[key] }) }),
  }));
}

/** What differs between an earlier version and the present draft, part by part. */
export function changesBetween(version: PersonaDraft, present: PersonaDraft): Change[] {
  return [
    ...FIELD_PATHS.filter((path) => differs(path, version, present)).map((path) =>
      fieldChange(path, version, present),
    ),
    ...listChanges(version, present),
    ...switchChanges(version, present),
  ];
}
