import { isEqual } from "es-toolkit";

type Labels = string | string[] | undefined;

const folded = (labels: Labels): Set<string> =>
  new Set([labels ?? []].flat().map((label) => label.trim().toLowerCase()));

/** The library trims tags, drops repeats and gives each the letter case that it knows, and that is no edit. */
export function isFiledAlike(ours: Labels, theirs: Labels): boolean {
  return isEqual(folded(ours), folded(theirs));
}
