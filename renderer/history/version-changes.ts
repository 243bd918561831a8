import { isEqual } from "es-toolkit";
import {
  FIELD_LABELS,
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
  setField,
  valueAsText,
} from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";

export interface Change {
  key: string;
  label: string;
  /** The version's value and the present one, as text. */
  before: string;
  after: string;
  /** Takes this one part from the version. */
  restore: (present: PersonaDraft) => PersonaDraft;
}

/** Settings beside the body that mean nothing without their field. */
function companionsOf(path: FieldPath, { crop, lorebookRefs }: PersonaDraft): Partial<PersonaDraft> {
  if (path === "media.portrait") return { crop };
  return path === "knowledgeRefs" ? { lorebookRefs } : {};
}

function fieldChange(path: FieldPath, version: PersonaDraft, present: PersonaDraft): Change[] {
  const before = getField(version.body, path);
  const after = getField(present.body, path);
  const companions = companionsOf(path, version);
  if (!isFilled(before) && !isFilled(after)) return [];
  if (isEqual(before, after) && isEqual(companions, companionsOf(path, present))) return [];
  return [
    {
      key: path,
      label: FIELD_LABELS[path],
      before: valueAsText(before),
      after: valueAsText(after),
      restore: (draft) => ({ ...draft, ...companions, body: setField(draft.body, path, before) }),
    },
  ];
}

function textModeChange({ textMode }: PersonaDraft, present: PersonaDraft): Change[] {
  if (textMode === present.textMode) return [];
  const [before, after] = textMode ? ["No", "Yes"] : ["Yes", "No"];
  return [
    {
      key: "textMode",
      label: "Sections are sent",
      before,
      after,
      restore: (draft) => ({ ...draft, textMode }),
    },
  ];
}

/** What differs between an earlier version and the present draft, field by field. */
export function changesBetween(version: PersonaDraft, present: PersonaDraft): Change[] {
  return [
    ...FIELD_PATHS.flatMap((path) => fieldChange(path, version, present)),
    ...textModeChange(version, present),
  ];
}
