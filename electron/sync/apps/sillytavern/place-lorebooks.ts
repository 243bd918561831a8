import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { attempt, isEqual } from "es-toolkit";
import { sha256 } from "../../../../codecs/carriers/bytes.ts";
import type { Outgoing } from "../../../../codecs/codec.ts";
import type { WrittenLorebook } from "../../../../codecs/lorebook/export.ts";
import { type ReadLorebook, readLorebook } from "../../../../codecs/lorebook/read.ts";
import { splicedLorebook, withEntryIds } from "../../../../codecs/lorebook/write.ts";
import { worldPath } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { lorebookFiles, type WorldFile } from "../../../../codecs/platforms/sillytavern/targets.ts";
import type { LorebookLink } from "../../../../shared/lorebook/record.ts";
import { matchEntries } from "../../../../shared/merge/match-entries.ts";
import type { CopyPlace } from "../../../../shared/persona/link.ts";
import { ifMissing } from "../../../files/durable-files.ts";
import type { Library } from "../../../library/library.ts";
import { readBase } from "../../lorebook-links.ts";
import { mergeLorebookCopy } from "../../merge-lorebook-copy.ts";

export interface World extends WorldFile {
  /** `theirs`: the file there has changes that we lack, and stays. `both`: so do we, and ours are not sent. */
  state: "new" | "same" | "updated" | "theirs" | "both";
}

/** Ours spliced into their file, unless that has something that ours lacks. */
async function broughtUpToDate(
  library: Library,
  { draft, members, back }: WrittenLorebook,
  link: LorebookLink,
  theirs: ReadLorebook,
): Promise<ReadLorebook | undefined> {
  if (members.length > 1) return link.blob === sha256(theirs.file.bytes) ? back : undefined;
  const base = await readBase(library, link);
  const { isChanged, conflicts, entryIds } = mergeLorebookCopy(draft, base, theirs, () => "ours");
  if (!base || isChanged || conflicts.length) return undefined;
  return splicedLorebook(withEntryIds(theirs, entryIds), draft, { now: new Date(), newId: randomUUID });
}

/**
 * A different lorebook of the same name may be in use by other personas and characters, so it is never replaced.
 * One that the persona links there already, or that we have sent or imported, is the same lorebook, edited since.
 */
async function placeInWorlds(
  library: Library,
  place: CopyPlace,
  file: WorldFile,
  linked: (string | undefined)[],
): Promise<World> {
  const { bytes, written } = file;
  const { links = [] } = await library.lorebooks.get(written.members[0] as string);
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${file.name} (${number})` : file.name;
    const present = await readFile(join(place.path, worldPath(name))).catch(ifMissing);
    if (!present || present.equals(bytes)) return { ...file, name, state: present ? "same" : "new" };
    const link =
      links.find((each) => !each.unlinked && isEqual([each.place, each.key], [place, worldPath(name)])) ??
      links.find(({ blob }) => linked.includes(name) && blob === sha256(present));
    const [, theirs] = attempt(() => readLorebook({ name, bytes: present }));
    const back = link && theirs && (await broughtUpToDate(library, written, link, theirs));
    if (back) {
      const state = present.equals(back.file.bytes) ? "same" : "updated";
      return { name, bytes: back.file.bytes, written: { ...written, back }, state };
    }
    const isOurs =
      link && matchEntries(written.draft.entries, theirs?.draft.entries ?? []).some((index) => index >= 0);
    if (isOurs || linked.includes(name))
      return { ...file, name, state: link?.blob === sha256(bytes) ? "theirs" : "both" };
  }
}

/** For each persona, the file of its stored lorebooks in the install. `linked` are the names that they link there now. */
export async function placeLorebooks(
  library: Library,
  place: CopyPlace,
  personas: Outgoing[],
  linked: (string | undefined)[],
): Promise<(World | undefined)[]> {
  const { files, links } = lorebookFiles(personas);
  const worlds = new Map<string | undefined, World>();
  for (const file of files) {
    const readers = linked.filter((_, index) => links[index] === file.name);
    worlds.set(file.name, await placeInWorlds(library, place, file, readers));
  }
  return links.map((name) => worlds.get(name));
}
