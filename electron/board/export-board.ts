import { mkdir, writeFile } from "node:fs/promises";
import { extname, join, parse } from "node:path";
import { pick } from "es-toolkit";
import { safeStem } from "../../codecs/common/file-names.ts";
import { BOARD_ROLES, type LoadedFile, ROLE_LABELS, SHEET } from "../../shared/board/board.ts";
import { namesIn, writeJson } from "../files/durable-files.ts";
import type { Imaging } from "../imaging/imaging.ts";
import type { BoardWithImages } from "./boards.ts";

/** Writes the images as a model gets them, and a manifest, into a new folder within `parent`. */
export async function exportFolder(board: BoardWithImages, persona: string, parent: string): Promise<string> {
  const taken = (await namesIn(parent)).map((name) => name.toLowerCase());
  const wanted = `${safeStem(persona)} image board`;
  let name = wanted;
  for (let number = 2; taken.includes(name.toLowerCase()); number++) name = `${wanted} ${number}`;
  const folder = join(parent, name);
  await mkdir(folder);

  const images = await Promise.all(
    board.images.map(async (image, index) => {
      const file = labelledName(image, index);
      await writeFile(join(folder, file), image.bytes);
      const facts = pick(image, ["role", "kind", "width", "height"]);
      const sheet = image.timestamps && { ...pick(SHEET, ["columns", "rows"]), timestamps: image.timestamps };
      // The source's name and not its path, which would give away the user's own folders.
      return { file, source: image.name, ...facts, ...sheet };
    }),
  );
  await writeJson(join(folder, "manifest.json"), { version: 1, persona, hash: board.hash, images });
  return folder;
}

export function moodBoardPng(board: BoardWithImages, persona: string, imaging: Imaging): Promise<Uint8Array> {
  const groups = BOARD_ROLES.map((role) => ({
    heading: ROLE_LABELS[role],
    pictures: board.images
      .filter((image) => image.role === role)
      .map((image) => pick(image, ["bytes", "width", "height"])),
  }));
  return imaging.moodBoard({ title: persona, groups });
}

/** For example `3-vibe-sheet-harbour.jpg`. */
function labelledName({ role, timestamps, name, path }: LoadedFile, index: number): string {
  const label = timestamps ? `${role}-sheet` : role;
  return `${index + 1}-${label}-${safeStem(parse(name).name)}${extname(path)}`;
}
