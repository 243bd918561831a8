/** How much a copy looks like a link's base, for when an id is missing or proves too little. */
import { minBy, omit } from "es-toolkit";
import type { FoundCopy } from "../../codecs/read/found.ts";
import { ALIKE, likeness, sharedPairs, wordPairs } from "../../shared/merge/likeness.ts";
import { valueAsText } from "../../shared/persona/body-fields.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import type { CopyPlace, Link } from "../../shared/persona/link.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { MARK } from "../library/catalogue/marks.ts";

export const isNamesake = (one: PersonaDraft, other: PersonaDraft): boolean =>
  MARK.name(one.body.name) === MARK.name(other.body.name);

/** Two texts that say nothing are no evidence. */
export function isAlike(one: PersonaDraft, other: PersonaDraft): boolean {
  const text = injectedText(one);
  return text.trim() !== "" && likeness(text, injectedText(other)) >= ALIKE;
}

export const isAt = (link: Link, place?: CopyPlace): boolean =>
  place !== undefined && link.place?.path === place.path;

export const isInAnotherInstall = (link: Link, place?: CopyPlace): boolean =>
  link.place?.kind === "install" && !isAt(link, place);

/** Whether a copy that has this link's identity is really its copy, and not a stranger with the same file name. */
export function isCopyOf(link: Link, ours: PersonaDraft, found: FoundCopy, place?: CopyPlace): boolean {
  if (isAt(link, place) || link.fingerprint === found.fingerprint) return true;
  const isElsewhere = place?.kind === "install" && isInAnotherInstall(link, place);
  if (!found.isIdWeak && !isElsewhere) return true;
  const drafts = [link.base, ours];
  const isNameEnough = !(found.isIdWeak && isElsewhere);
  return drafts.some(
    (draft) => isAlike(found.draft, draft) || (isNameEnough && isNamesake(found.draft, draft)),
  );
}

/** Of several links that fit a copy, the one that it was made from: that of its install, else the closest, else the latest. */
export function closest<Fit extends { link: Link }>(
  fits: Fit[],
  found: FoundCopy,
  place?: CopyPlace,
): Fit | undefined {
  if (fits.length < 2) return fits[0];
  const pairsOf = ({ body }: PersonaDraft): Set<string> => wordPairs(valueAsText(omit(body, ["media"])));
  const theirs = pairsOf(found.draft);
  const distanceTo = ({ link }: Fit): number => {
    if (place?.kind === "install" && isAt(link, place)) return -2;
    if (isAt(link, place) && link.earlier?.includes(found.fingerprint)) return -1.5;
    if (link.fingerprint === found.fingerprint) return -1;
    const base = pairsOf(link.base);
    return base.size + theirs.size - 2 * sharedPairs(base, theirs);
  };
  const latestFirst = fits.toSorted(
    (a, b) =>
      Number(isAt(b.link, place)) - Number(isAt(a.link, place)) ||
      b.link.agreedAt.localeCompare(a.link.agreedAt),
  );
  return minBy(latestFirst, distanceTo);
}
