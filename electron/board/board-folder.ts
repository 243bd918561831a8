/** A persona's folder: choosing it, creating it, and adding to it. What is in it is never changed. */
import { constants } from "node:fs";
import { copyFile, mkdir, realpath, stat } from "node:fs/promises";
import { basename, join, parse, resolve } from "node:path";
import { difference } from "es-toolkit";
import { safeStem } from "../../codecs/common/file-names.ts";
import { BOARD_LIMITS, type BoardRole, type BoardSource, kindOf } from "../../shared/board/board.ts";
import { arrange, withLeftOut, withSlots, withWanted } from "../../shared/board/choices.ts";
import type { Additions } from "../../shared/ipc/board.ts";
import { hasCode, messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { contentKey } from "./cache.ts";
import { listFolder, roleFolder } from "./folder.ts";
import { checkSource } from "./load-source.ts";
import { rechoose, slotChanges, slottedKeys } from "./rearrange.ts";

/** Stores the folder as an absolute path, once it is known to be readable. */
export async function setBoardFolder(library: Library, id: string, folder: string): Promise<string> {
  if (!folder.trim()) throw new StudioError("folder_unreadable", "The folder's path is empty.");
  const imagesDir = resolve(folder);
  await listFolder(imagesDir);
  await library.organise([id], { imagesDir });
  return imagesDir;
}

export function studioFolder({ home }: Library, id: string, name: string): string {
  return join(home, "boards", `${safeStem(name)} ${id.slice(0, 8)}`);
}

/** The persona's folder. One that has none gets a new one, under `boards/` in the library. */
export async function ensureBoardFolder(library: Library, id: string): Promise<string> {
  const { imagesDir, body } = await library.get(id);
  if (imagesDir) return imagesDir;
  library.gate.assertWritable();
  const folder = studioFolder(library, id, body.name);
  await mkdir(join(folder, "appearance"), { recursive: true });
  return setBoardFolder(library, id, folder);
}

/**
 * Copies pictures and clips into a persona's folder, and gives them slots. One that is there already is moved to
 * `role` and not copied. A file that is refused stops none of the others.
 */
export async function addToBoard(
  library: Library,
  id: string,
  role: BoardRole,
  paths: string[],
): Promise<Additions> {
  const { imagesDir, boardChoices } = await library.get(id);
  const known = imagesDir ? (await listFolder(imagesDir)).sources : [];
  const { slotted } = arrange(known, boardChoices);
  const arrived: string[] = [];
  const { found, refused, passedOver } = await openFolders(paths);
  for (const path of found) {
    const name = basename(path);
    try {
      const kind = kindOf(name);
      if (!kind)
        throw new StudioError("unsupported", "The board takes PNG, JPEG, WebP, GIF, MOV, MP4 and WebM.");
      const source = await realpath(path);
      await checkSource({ source, kind });
      library.gate.assertWritable();
      const directory = await ensureBoardFolder(library, id);
      const place =
        (await twinIn(known, source, name)) ??
        (await copyInto(await roleFolder(directory, role), source, name.replace(/^\./, "_")));
      if (arrived.includes(place) || slotted.some((file) => file.source === place && file.role === role))
        throw new StudioError("duplicate", "It is in that gallery already.");
      arrived.push(place);
    } catch (error) {
      refused.push({ name, reason: messageOf(error) });
    }
  }
  const none = { files: [], waiting: [], before: {}, after: {}, pushedOff: [], movedUp: [] };
  return {
    ...(arrived.length > 0 ? await seat(library, id, role, known, arrived) : none),
    refused,
    passedOver,
  };
}

/** A folder stands for the pictures and clips that it would have as a board. */
async function openFolders(
  paths: string[],
): Promise<{ found: string[] } & Pick<Additions, "refused" | "passedOver">> {
  const found: string[] = [];
  const refused: Additions["refused"] = [];
  const passedOver: string[] = [];
  for (const path of paths) {
    if (!(await stat(path).catch(() => undefined))?.isDirectory()) {
      found.push(path);
      continue;
    }
    const name = basename(resolve(path));
    try {
      const { sources, ignored, subfolders } = await listFolder(path);
      const inside = [...sources.map(({ source }) => source), ...ignored.map((key) => join(path, key))];
      if (inside.length === 0) refused.push({ name, reason: "This folder holds no pictures or clips." });
      found.push(...inside);
      passedOver.push(...subfolders.map((key) => `${name}/${key}`));
    } catch (error) {
      refused.push({ name, reason: messageOf(error) });
    }
  }
  return { found, refused, passedOver };
}

/** More than a board holds take only the free slots: there is no telling which of them are meant. */
async function seat(
  library: Library,
  id: string,
  role: BoardRole,
  known: BoardSource[],
  arrived: string[],
): Promise<Omit<Additions, "refused" | "passedOver">> {
  const { sources } = await listFolder(await ensureBoardFolder(library, id));
  const files = arrived.flatMap((path) => sources.find(({ source }) => source === path)?.key ?? []);
  const { before, after } = await rechoose(library, id, (now) => {
    const wanted = withWanted(sources, now, files, role);
    return files.length > BOARD_LIMITS.slots
      ? { ...wanted, order: slottedKeys(known, now) }
      : withSlots(sources, wanted, files);
  });
  const slotted = slottedKeys(sources, after);
  return {
    files,
    waiting: difference(files, slotted),
    // Undo deletes no file: it leaves the copies out.
    before: withLeftOut(
      before,
      difference(
        files,
        known.map(({ key }) => key),
      ),
    ),
    after,
    ...slotChanges(slottedKeys(known, before), slotted, files),
  };
}

async function isSame(one: string, other: string): Promise<boolean> {
  const keys = await Promise.all([one, other].map((path) => contentKey(path, "image").catch(() => path)));
  return keys[0] === keys[1];
}

const unnumbered = (name: string): string => name.replace(/ \d+(?=\.\w+$)/, "");

/** An earlier copy may have been given a number. */
async function twinIn(known: BoardSource[], source: string, name: string): Promise<string | undefined> {
  const { size } = await stat(source);
  for (const file of known.filter((each) => each.name === name || unnumbered(each.name) === name)) {
    if ((await stat(file.source).catch(() => undefined))?.size !== size) continue;
    const isSound = await checkSource(file).then(Boolean, () => false);
    if (isSound && (await isSame(file.source, source))) return file.source;
  }
  return undefined;
}

/** Returns the copy's path. Its name is numbered when another file has that name already. */
async function copyInto(folder: string, source: string, fileName: string): Promise<string> {
  const { name, ext } = parse(fileName);
  for (let number = 1; ; number++) {
    const copy = join(folder, number === 1 ? fileName : `${name} ${number}${ext}`);
    try {
      await copyFile(source, copy, constants.COPYFILE_EXCL);
      return copy;
    } catch (error) {
      if (!hasCode(error, "EEXIST")) throw error;
    }
    if (await isSame(copy, source)) return copy;
  }
}
