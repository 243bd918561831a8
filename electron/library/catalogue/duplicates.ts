/** Finds personas that are likely to be copies of each other. */
import { sortBy } from "es-toolkit";
import type { DuplicateGroup } from "../../../shared/ipc/links.ts";
import type { PersonaSummary } from "../../../shared/library/shelf.ts";
import { ALIKE, sharedPairs, wordPairs } from "../../../shared/merge/likeness.ts";
import { FIELD_PATHS, getField, isFilled } from "../../../shared/persona/body-fields.ts";
import { injectedText } from "../../../shared/persona/injected-text.ts";
import { mapFiles } from "../../files/durable-files.ts";
import type { Library } from "../library.ts";
import { MARK } from "./marks.ts";

/** Under different names, a shorter text may be a placeholder that many share. */
const TELLING_LENGTH = 80;
/** Each namesake is compared with this many groups at most. */
const MOST_GROUPS = 50;

interface Entry {
  summary: PersonaSummary;
  text: string;
  filledFields: number;
}

function groupOf(entries: Entry[]): DuplicateGroup {
  const [first] = entries as [Entry];
  const isSame = entries.every(({ text }) => text === first.text);
  const isByPortrait = entries.every(
    ({ summary }) => summary.portrait && summary.portrait === first.summary.portrait,
  );
  return {
    personas: sortBy(entries, [({ filledFields }) => -filledFields, ({ summary }) => summary.createdAt]).map(
      ({ summary }) => summary,
    ),
    reason: isSame && first.text ? "same-text" : isByPortrait ? "same-portrait" : "similar-text",
  };
}

function groupedBy(entries: Entry[], keyOf: (entry: Entry) => string): Entry[][] {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries) if (!groups.get(keyOf(entry))?.push(entry)) groups.set(keyOf(entry), [entry]);
  return [...groups.values()];
}

function lookalikes(namesakes: Entry[]): Entry[][] {
  if (namesakes.length < 2) return [namesakes];
  const groups: { pairs: Set<string>; entries: [Entry, ...Entry[]] }[] = [];
  for (const entry of namesakes) {
    const pairs = wordPairs(entry.text);
    const { portrait } = entry.summary;
    const group = groups
      .slice(0, MOST_GROUPS)
      .find(
        (each) =>
          (portrait && portrait === each.entries[0].summary.portrait) ||
          (entry.text && 2 * sharedPairs(pairs, each.pairs) >= ALIKE * (pairs.size + each.pairs.size)),
      );
    if (group) group.entries.push(entry);
    else groups.push({ pairs, entries: [entry] });
  }
  return groups.map(({ entries }) => entries);
}

export async function findDuplicates(library: Library): Promise<DuplicateGroup[]> {
  const entries = await mapFiles(await library.list(), async (summary): Promise<Entry[]> => {
    const record = await library.get(summary.id).catch(() => undefined);
    if (!record) return [];
    const filledFields = FIELD_PATHS.filter((path) => isFilled(getField(record.body, path))).length;
    return [{ summary, text: injectedText(record).replace(/\s+/g, " ").trim(), filledFields }];
  });
  const byName = groupedBy(entries.flat(), ({ summary }) => MARK.name(summary.name)).flatMap(lookalikes);
  const byText = groupedBy(byName.flat(), ({ text, summary }) =>
    text.length >= TELLING_LENGTH ? text : summary.id,
  );
  const listed = new Set(byName.filter((group) => group.length > 1).flat());
  const renamed = byText.filter((group) => group.some((entry) => !listed.has(entry)));
  return [...byName, ...renamed].filter((group) => group.length > 1).map(groupOf);
}
