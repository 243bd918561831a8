import { difference, isEqual } from "es-toolkit";
import type { Filed, Organisation } from "../../shared/library/shelf.ts";
import { countOf, displayName } from "../../shared/library/wording.ts";

/** One persona by name, and several by their number. */
export function subjectOf([first, ...others]: Filed[]): string {
  return first && !others.length ? displayName(first.name) : countOf(others.length + (first ? 1 : 0));
}

/** A name typed in another letter case means the one that exists. */
export function asKnown(typed: string, known: string[]): string {
  if (known.includes(typed)) return typed;
  return known.find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed;
}

function tagChanges(from: string[], to: string[], present: string[]): Organisation {
  if (isEqual(from, to)) return {};
  // The whole list brings a tag back to its old place.
  if (isEqual(from, present)) return { tags: to };
  return { addTags: difference(to, from), removeTags: difference(from, to) };
}

/** What takes a persona from one filing to another, and leaves whatever has changed since. */
export function refiling(from: Filed, to: Filed, present: Filed): Organisation {
  return {
    ...tagChanges(from.tags, to.tags, present.tags),
    ...(from.folder !== to.folder && from.folder === present.folder && { folder: to.folder ?? null }),
    ...(from.favourite !== to.favourite && { favourite: to.favourite }),
  };
}
