/** Board descriptions and drawings. They cost money, so they are the library's own files and not a cache. */
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { personaId } from "../../shared/persona/persona.ts";
import { mapFiles, moveFile, namesIn } from "../files/durable-files.ts";
import { namesUnder } from "./safekeeping/stored-files.ts";

const OWNER = ".owner";

export const descriptionsFolder = (home: string): string => join(home, "descriptions");
export const drawingsFolder = (home: string, id: string): string =>
  join(home, "drawings", personaId.parse(id));

/** Personas with the same pictures share a folder of descriptions. Each leaves an empty file there. */
export async function claimDescriptions(folder: string, id: string): Promise<void> {
  const path = join(folder, personaId.parse(id) + OWNER);
  // With no folder there is nothing to claim, and reading must work on a full or read-only disk too.
  if (!existsSync(path)) await writeFile(path, "").catch(() => undefined);
}

/** The personas that use each folder of descriptions. */
export async function descriptionOwners(home: string): Promise<{ folder: string; owners: string[] }[]> {
  const names = (await namesIn(descriptionsFolder(home))).filter((name) => /^[0-9a-f]{64}$/.test(name));
  return mapFiles(names, async (name) => {
    const folder = join(descriptionsFolder(home), name);
    const marks = (await namesIn(folder)).filter((mark) => mark.endsWith(OWNER));
    return { folder, owners: marks.map((mark) => mark.slice(0, -OWNER.length)) };
  });
}

export async function descriptionsClaimedBy(home: string, id: string): Promise<string[]> {
  const folders = (await namesIn(descriptionsFolder(home))).map((name) =>
    join(descriptionsFolder(home), name),
  );
  return folders.filter((folder) => existsSync(join(folder, id + OWNER)));
}

/** Gives one persona's drawings to another. */
export async function passOnDrawings(home: string, from: string, to: string): Promise<void> {
  await mapFiles(await namesIn(drawingsFolder(home, from)), async (name) => {
    await mkdir(drawingsFolder(home, to), { recursive: true });
    await moveFile(join(drawingsFolder(home, from), name), join(drawingsFolder(home, to), name));
  });
}

/** Removes these personas' drawings, and the descriptions that no other has. `heirsOf` share a persona's board. */
export async function removeModelWork(
  home: string,
  ids: Set<string>,
  heirsOf: (id: string) => string[],
): Promise<void> {
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await mapFiles(ids, (id) => remove(drawingsFolder(home, id)));
  await mapFiles(await descriptionOwners(home), async ({ folder, owners }) => {
    const leaving = owners.filter((id) => ids.has(id));
    const heirs = leaving.flatMap(heirsOf);
    if (leaving.length && leaving.length === owners.length && !heirs.length) return remove(folder);
    for (const id of heirs) await claimDescriptions(folder, id);
    for (const id of leaving) await remove(join(folder, id + OWNER));
  });
}

/** The first release kept both in `cache/`, and did not note whose a drawing was. */
export async function moveOutOfCache(home: string): Promise<void> {
  const cache = join(home, "cache");
  for (const [from, to] of Object.entries({ descriptions: "descriptions", drawings: "drawings/unsorted" })) {
    if (!existsSync(join(cache, from))) continue;
    await mapFiles(await namesUnder(cache, [from]), async (name) => {
      const target = join(home, to, name.slice(from.length));
      await mkdir(dirname(target), { recursive: true });
      if (!existsSync(target)) await moveFile(join(cache, name), target);
    });
    await rm(join(cache, from), { recursive: true, force: true });
  }
}
