import { isEqual } from "es-toolkit";
import { flushSync } from "react-dom";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { FIELD_PATHS, type FieldPath, getField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { setLens, useShelf } from "../shelf/shelf-store.ts";
import { pointAt } from "../ui/point-at.ts";

/** Sent to a field's element, for a text box to scroll to its last change. */
export const SHOW_CHANGE = "show-change";

function changedFields(before: PersonaDraft, after: PersonaDraft): FieldPath[] {
  const paths = FIELD_PATHS.filter(
    (path) => !isEqual(getField(before.body, path), getField(after.body, path)),
  );
  if (!isEqual(before.crop, after.crop)) paths.push("media.portrait");
  if (before.textMode !== after.textMode) paths.push("sectionOrder");
  return paths;
}

/** A field with no control just now, such as the depth of a placement that has none, is shown by its group. */
function elementOf(path: FieldPath): HTMLElement | null {
  const find = (selector: string): HTMLElement | null => document.querySelector(`[data-editor] ${selector}`);
  return find(`[data-field="${path}"]`) ?? find(`[data-fields~="${path}"]`);
}

/** Brings what changed into view, under another lens if this one hides it all. Returns the field shown. */
export function showChange(before: PersonaDraft, after: PersonaDraft): HTMLElement | undefined {
  const paths = changedFields(before, after);
  const { fields } = lensFor(useShelf.getState().lens);
  const inLens = paths.filter((path) => fields[path]);
  // Also draws the change itself, which may add or remove a control.
  flushSync(() => paths.length && !inLens.length && setLens("full"));
  const elements = (inLens.length ? inLens : paths).flatMap((path) => elementOf(path) ?? []);
  const shown = elements.find((element) => element.contains(document.activeElement)) ?? elements[0];
  if (shown && !shown.contains(document.activeElement)) pointAt(shown);
  else shown?.scrollIntoView({ block: "nearest" });
  shown?.dispatchEvent(new Event(SHOW_CHANGE));
  return shown;
}
