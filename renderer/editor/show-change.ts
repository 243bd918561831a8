import { compact, isEqual } from "es-toolkit";
import { flushSync } from "react-dom";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { blockField } from "../../shared/persona/blocks.ts";
import { FIELD_PATHS, type FieldPath, getField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { showTab } from "../layout/layout-store.ts";
import { setLens, useShelf } from "../shelf/shelf-store.ts";
import { pointAt } from "../ui/point-at.ts";
import { shownLens } from "./shown-lens.ts";
import { chooseVariant } from "./variants/chosen-variant.ts";

/** Sent to a field's element, for a text box to scroll to its last change. */
export const SHOW_CHANGE = "show-change";

function changedFields(before: PersonaDraft, after: PersonaDraft): FieldPath[] {
  const paths = FIELD_PATHS.filter(
    (path) => !isEqual(getField(before.body, path), getField(after.body, path)),
  );
  if (!isEqual(before.crop, after.crop)) paths.push("media.portrait");
  return paths;
}

/** The marks of what changed beside the fields. No lens hides these. */
function changedParts(before: PersonaDraft, after: PersonaDraft): string[] {
  const differs = (part: (draft: PersonaDraft) => unknown): boolean => !isEqual(part(before), part(after));
  const blocks = (after.body.blocks ?? []).filter(({ id }) =>
    differs(({ body }) => body.blocks?.find((block) => block.id === id)),
  );
  return compact([
    ...blocks.map(({ id }) => blockField(id)),
    differs(({ body }) => [body.blocks, body.oneOfGroups]) && "blocks",
    differs(({ body }) => body.media?.portraits) && "media.portrait",
    differs(({ textMode }) => textMode) && "sectionOrder",
    differs(({ sendsSectionsAsShown }) => sendsSectionsAsShown) && "sendsSectionsAsShown",
    differs(({ sendsDetails }) => sendsDetails) && "sendsDetails",
  ]);
}

/** A field with no control just now, such as the depth of a placement that has none, is shown by its group. */
function elementOf(path: string): HTMLElement | null {
  const find = (selector: string): HTMLElement | null => document.querySelector(`[data-editor] ${selector}`);
  return find(`[data-field="${CSS.escape(path)}"]`) ?? find(`[data-fields~="${CSS.escape(path)}"]`);
}

/** Brings what changed into view, under another lens if this one hides it all. Returns the field shown. */
export function showChange(before: PersonaDraft, after: PersonaDraft): HTMLElement | undefined {
  const paths = changedFields(before, after);
  const isLinking = paths.length
    ? isEqual(paths, ["knowledgeRefs"])
    : !isEqual(before.lorebookRefs, after.lorebookRefs);
  if (isLinking && isEqual(before.body.blocks, after.body.blocks)) {
    flushSync(() => showTab("lore"));
    return elementOf("knowledgeRefs") ?? undefined;
  }
  const { fields } = shownLens(lensFor(useShelf.getState().lens), after);
  const inLens = paths.filter((path) => fields[path]);
  // Also draws the change itself, which may add or remove a control.
  flushSync(() => paths.length && !inLens.length && setLens("full"));
  const elements = [...(inLens.length ? inLens : paths), ...changedParts(before, after)].flatMap(
    (path) => elementOf(path) ?? [],
  );
  const shown = elements.find((element) => element.contains(document.activeElement)) ?? elements[0];
  if (shown && !shown.contains(document.activeElement)) pointAt(shown);
  else shown?.scrollIntoView({ block: "nearest" });
  shown?.dispatchEvent(new Event(SHOW_CHANGE));
  return shown;
}

/** The variants in which something changed, and `undefined` for the base. Blocks' words belong to none. */
function changedVariants(before: PersonaDraft, after: PersonaDraft): (string | undefined)[] {
  const isSwitched = after.body.blocks?.some(({ id, enabled }) =>
    before.body.blocks?.some((old) => old.id === id && old.enabled !== enabled),
  );
  const variants = (after.variants ?? []).filter(
    (variant) => !before.variants?.some((old) => isEqual(old, variant)),
  );
  return [
    ...(isSwitched || changedFields(before, after).length ? [undefined] : []),
    ...variants.map(({ id }) => id),
  ];
}

/** Shows an undo or a redo of the whole persona, in the variant where it changed something. */
export function showStep(
  open: { id: string | null; variant: string | undefined },
  before: PersonaDraft,
  after: PersonaDraft,
): void {
  const changed = changedVariants(before, after);
  const variant = changed.length && !changed.includes(open.variant) ? changed[0] : open.variant;
  flushSync(() => open.id && chooseVariant(open.id, variant));
  const isNew = variant && !before.variants?.some(({ id }) => id === variant);
  const shown = isNew ? undefined : showChange(resolve(before, variant), resolve(after, variant));
  const tab = document.querySelector<HTMLElement>("[data-variants] [data-chosen=true]");
  if (!shown && tab) pointAt(tab);
}
