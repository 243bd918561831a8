/** Find and replace. A hit is named by the words around it, so it is found again after edits elsewhere. */
import { createHash } from "node:crypto";
import { countBy, groupBy, uniqBy } from "es-toolkit";
import type { Replaced, TextChange } from "../../shared/ipc/writing.ts";
import {
  type Match,
  matcher,
  type TextHit,
  type TextQuery,
  withMatchesReplaced,
} from "../../shared/writing/find-text.ts";
import { mapTexts, type TextPlace, textsOf } from "../../shared/writing/text-places.ts";
import { mapFiles } from "../files/durable-files.ts";
import { isNewer } from "./formats/upgrade.ts";
import { type Library, withDraft } from "./library.ts";
import { sharedBlocks } from "./shared-blocks.ts";

function named(id: string, { key, shared }: TextPlace, matches: Match[]): (Match & { hit: string })[] {
  const wordsOf = ({ before, match, after }: Match): string => JSON.stringify([before, match, after]);
  // Twins are told apart by their order, which holds only while there are as many.
  const twins = countBy(matches, wordsOf);
  const seen = new Map<string, number>();
  return matches.map((match) => {
    const words = wordsOf(match);
    seen.set(words, (seen.get(words) ?? 0) + 1);
    const name = [shared ? "" : id, key, words, seen.get(words), twins[words]].join("\n");
    return { ...match, hit: createHash("sha256").update(name).digest("hex").slice(0, 12) };
  });
}

/** In these personas, or else in all on the shelf that can be changed. A shared block's hits are listed once. */
export async function findInLibrary(library: Library, query: TextQuery, ids?: string[]): Promise<TextHit[]> {
  const matchesIn = matcher(query);
  const found = await mapFiles(ids ?? (await library.list()).map(({ id }) => id), async (id) => {
    const record = await library.get(id);
    return (isNewer(record) ? [] : textsOf(record)).flatMap((place) =>
      named(id, place, matchesIn(place.text)).map(({ hit, before, match, after }) => ({
        ...{ hit, id, name: record.body.name, place: place.title, isShared: Boolean(place.shared) },
        ...{ before, match, after },
      })),
    );
  });
  return uniqBy(found.flat(), ({ hit }) => hit);
}

/** Rewrites the texts as they are at this moment. Each persona that changes goes to history first. */
async function rewrite(
  library: Library,
  ids: string[],
  change: (id: string, place: TextPlace) => string,
): Promise<TextChange[]> {
  const changes: TextChange[] = [];
  await library.update(
    ids,
    (record) => {
      const draft = mapTexts(record, (place) => change(record.id, place));
      // As stored, since a list drops an item that was emptied.
      const after = textsOf(draft);
      const own = textsOf(record).flatMap(({ key, text: from }, index) => {
        const to = after[index]?.text ?? from;
        return to === from ? [] : { id: record.id, key, from, to };
      });
      changes.push(...own);
      return own.length ? withDraft(record, draft) : undefined;
    },
    "edit",
  );
  return changes;
}

/** Replaces the `chosen` hits, or all. One whose words have changed since it was shown is skipped. */
export async function replaceInLibrary(
  library: Library,
  query: TextQuery,
  { replacement, ids, hits: chosen }: { replacement: string; ids?: string[]; hits?: string[] },
): Promise<Replaced> {
  const found = await findInLibrary(library, query, ids);
  const wanted = new Set(chosen ?? found.map(({ hit }) => hit));
  const present = found.filter(({ hit }) => wanted.has(hit));
  const holders = new Set(present.map(({ id }) => id));
  const sharers = (present.some(({ isShared }) => isShared) ? await sharedBlocks(library) : [])
    .map(({ personas }) => personas.map(({ id }) => id))
    .filter((sharing) => sharing.some((id) => holders.has(id)));

  const [matchesIn, done] = [matcher(query), new Set<string>()];
  const changes = await rewrite(library, [...holders, ...sharers.flat()], (id, place) => {
    const matches = named(id, place, matchesIn(place.text)).filter(({ hit }) => wanted.has(hit));
    for (const { hit } of matches) done.add(hit);
    return withMatchesReplaced(place.text, matches, replacement);
  });
  return { replaced: done.size, skipped: wanted.size - done.size, changes };
}

/** Makes these changes again, or their reverse. Gives how many were left because their text has moved on. */
export async function changeTexts(library: Library, changes: TextChange[]): Promise<number> {
  const byPersona = groupBy(changes, ({ id }) => id);
  const made = await rewrite(
    library,
    Object.keys(byPersona),
    (id, { key, text }) =>
      byPersona[id]?.find((change) => change.key === key && change.from === text)?.to ?? text,
  );
  return changes.length - made.length;
}
