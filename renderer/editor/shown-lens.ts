import { memoize } from "es-toolkit";
import type { Lens } from "../../shared/lenses/platform-fields.ts";
import type { FieldPath } from "../../shared/persona/body-fields.ts";
import { DETAIL_FIELDS } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";

/** Memoised, so that a lens stays the same object from one keystroke to the next. */
function folding(paths: readonly FieldPath[]): (lens: Lens) => Lens {
  const folded = Object.fromEntries(paths.map((path) => [path, "folded"]));
  return memoize((lens: Lens) => ({ ...lens, fields: { ...folded, ...lens.fields } }));
}

const withDetails = folding(DETAIL_FIELDS);
const withOrder = folding(["sectionOrder"]);

/** The lens, also showing the fields that this persona's switches put into the text. */
export function shownLens(lens: Lens, draft: PersonaDraft | null): Lens {
  const detailed = draft?.sendsDetails ? withDetails(lens) : lens;
  return draft?.sendsSectionsAsShown ? withOrder(detailed) : detailed;
}
