import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { NamedBytes } from "../../../../codecs/carriers/bytes.ts";
import type { Outgoing } from "../../../../codecs/codec.ts";
import { WORLDS_FOLDER } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { lorebookFiles } from "../../../../codecs/platforms/sillytavern/targets.ts";
import { ifMissing } from "../../../files/durable-files.ts";

export interface World extends NamedBytes {
  isNew: boolean;
}

/**
 * A different lorebook of the same name may be in use by other personas and characters, so it is never replaced.
 * One that the persona links there already is the same lorebook, edited since: the link stays.
 */
async function placeInWorlds(
  folder: string,
  { name, bytes }: NamedBytes,
  linked: (string | undefined)[],
): Promise<World> {
  for (let number = 1; ; number++) {
    const candidate = number > 1 ? `${name} (${number})` : name;
    const present = await readFile(join(folder, WORLDS_FOLDER, `${candidate}.json`)).catch(ifMissing);
    if (!present || present.equals(bytes) || linked.includes(candidate))
      return { name: candidate, bytes, isNew: !present };
  }
}

/** For each persona, the file of its first stored lorebook in the install. `linked` are the names that they link there now. */
export async function placeLorebooks(
  folder: string,
  personas: Outgoing[],
  linked: (string | undefined)[],
): Promise<(World | undefined)[]> {
  const { files, links } = lorebookFiles(personas);
  const worlds = new Map<string | undefined, World>();
  for (const file of files) {
    const readers = linked.filter((_, index) => links[index] === file.name);
    worlds.set(file.name, await placeInWorlds(folder, file, readers));
  }
  return links.map((name) => worlds.get(name));
}
