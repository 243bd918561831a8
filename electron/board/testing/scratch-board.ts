import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { localImaging } from "../../imaging/imaging.ts";
import { Boards, type BoardsOptions } from "../boards.ts";
import { writeFolder } from "./media.ts";

/** A folder of `files` and an empty home, both removed after the test. `start` is a new start of the app. */
export async function scratchBoard(files: Record<string, string | Uint8Array>) {
  const root = await mkdtemp(join(tmpdir(), "board-"));
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  const home = join(root, "home");
  const folder = await writeFolder(join(root, "pictures"), files);
  const start = (options: Partial<BoardsOptions> = {}) =>
    new Boards({ home, imaging: localImaging, ...options });
  return { root, home, folder, start };
}

/** What the board makes of one file. */
export async function loadOne(name: string, content: string | Uint8Array = name) {
  const { folder, start } = await scratchBoard({ [name]: content });
  return (await start().snapshot(folder)).files[0];
}
