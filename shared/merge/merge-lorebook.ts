/** The three-way merge of a lorebook with a copy of it, entry by entry. */
import { identity, isEqual, omitBy } from "es-toolkit";
import { type LorebookEntry, titleOf } from "../lorebook/entry.ts";
import {
  type LorebookDraft,
  type LorebookSettings,
  lorebookDraftOf,
  SETTING_LABELS,
} from "../lorebook/lorebook.ts";
import { type Ask, type Choose, type Conflict, recording } from "./conflict.ts";
import { entryField, isSameEntry, mergeEntry, mergeKept, mergeValue, mergeWords } from "./merge-entry.ts";
import { reordered } from "./sides.ts";

/** `base` and `theirs` are as the copy's format reads them, and have our ids: see `ourEntryIds`. */
export interface LorebookSides {
  /** Absent when the two are not known ever to have agreed. Then nothing is removed, and every difference is a conflict. */
  base?: LorebookDraft;
  theirs: LorebookDraft;
  /** A lorebook as the copy's format would hold it. By default it holds everything. */
  held?(draft: LorebookDraft): LorebookDraft;
  /** The app lists entries by a rule of its own, so their order says nothing. */
  ignoresOrder?: boolean;
}

export interface MergedLorebook {
  draft: LorebookDraft;
  /** Every conflict, however it was decided. They are the same whatever is chosen. */
  conflicts: Conflict[];
}

export interface LorebookPreview extends MergedLorebook {
  isLorebook: true;
  ours: LorebookDraft;
}

const byId = (draft?: LorebookDraft): Map<string, LorebookEntry> =>
  new Map(draft?.entries.map((entry) => [entry.id, entry]));

/** Each goes after the entry that it follows in their list, or to the end if it is at the end of that. */
function withAdded(entries: LorebookEntry[], added: Set<string>, theirs: LorebookEntry[]): LorebookEntry[] {
  const present = new Set(entries.map(({ id }) => id));
  const following = new Map<string | undefined, LorebookEntry[]>();
  let anchor: string | undefined;
  let run: LorebookEntry[] = [];
  for (const entry of theirs) {
    if (added.has(entry.id)) run.push(entry);
    if (!present.has(entry.id)) continue;
    following.set(anchor, run);
    [anchor, run] = [entry.id, []];
  }
  const rest = entries.flatMap((entry) => [entry, ...(following.get(entry.id) ?? [])]);
  return [...(following.get(undefined) ?? []), ...rest, ...run];
}

function mergeEntries(
  ours: LorebookDraft,
  held: LorebookDraft,
  sides: LorebookSides,
  ask: Ask,
): LorebookEntry[] {
  const [mine, asHeld, was, now] = [byId(ours), byId(held), byId(sides.base), byId(sides.theirs)];
  const sideFor = (entry: LorebookEntry, texts: Pick<Conflict, "ours" | "theirs">): string =>
    ask({
      kind: "value",
      fields: [entryField(entry)],
      label: `The entry “${titleOf(entry)}” (removed on one side)`,
      ...texts,
    });
  const wording = (entry: LorebookEntry): string => entry.content || titleOf(entry);

  const staying = ours.entries.flatMap((entry) => {
    const [base, theirs, own = entry] = [was.get(entry.id), now.get(entry.id), asHeld.get(entry.id)];
    if (theirs) return mergeEntry({ ours: entry, held: own, base, theirs }, ask);
    if (!base) return entry;
    const isUnedited = isSameEntry(entry, base) || isSameEntry(own, base);
    return isUnedited || sideFor(entry, { ours: wording(entry), theirs: "" }) === "theirs" ? [] : entry;
  });
  const added = sides.theirs.entries.filter((entry) => {
    if (mine.has(entry.id)) return false;
    const base = was.get(entry.id);
    return (
      !base || (!isSameEntry(entry, base) && sideFor(entry, { ours: "", theirs: wording(entry) }) !== "ours")
    );
  });
  const ordered = sides.ignoresOrder ? staying : reordered(staying, [...was.keys()], [...now.keys()]);
  return withAdded(ordered, new Set(added.map(({ id }) => id)), sides.theirs.entries);
}

export function mergeLorebook(ours: LorebookDraft, sides: LorebookSides, choose: Choose): MergedLorebook {
  const { base, theirs } = sides;
  const { ask, conflicts } = recording(choose);
  const held = (sides.held ?? identity)(ours);
  const versions = <Value>(of: (draft: LorebookDraft) => Value) => ({
    ours: of(ours),
    held: of(held),
    base: base && of(base),
    theirs: of(theirs),
  });
  const subject = (field: string, label: string) => ({ field, label, hasBase: base !== undefined, ask });

  const name = mergeValue(
    versions((draft) => draft.name),
    subject("name", "Name"),
  );
  const descriptions = versions((draft) => draft.description ?? "");
  const description =
    isEqual(descriptions.held, descriptions.theirs) || (!base && !descriptions.theirs)
      ? ours.description
      : mergeWords(descriptions, subject("description", "Description"));
  const settings = { ...ours.settings };
  for (const [key, label] of Object.entries(SETTING_LABELS) as [keyof LorebookSettings, string][]) {
    const value = mergeValue(
      versions((draft) => draft.settings[key]),
      subject(`settings.${key}`, label),
    );
    Object.assign(settings, { [key]: value });
  }
  const draft = lorebookDraftOf({
    name,
    description,
    settings: omitBy(settings, (value) => value === undefined),
    entries: mergeEntries(ours, held, sides, ask),
    kept: mergeKept(ours.kept, base?.kept, theirs.kept),
  });
  return { draft, conflicts };
}
