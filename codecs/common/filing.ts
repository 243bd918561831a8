import { isEqual } from "es-toolkit";

type Labels = string | string[] | undefined;

const tidied = (labels: Labels): Set<string> => new Set([labels ?? []].flat().map((label) => label.trim()));

/** The library trims tags and drops repeats in any letter case, and that is no edit. */
export function isFiledAlike(ours: Labels, theirs: Labels): boolean {
  const [own, other] = [tidied(ours), tidied(theirs)];
  const folded = (labels: Set<string>): Set<string> =>
    new Set([...labels].map((label) => label.toLowerCase()));
  return [...own].every((label) => other.has(label)) && isEqual(folded(own), folded(other));
}
