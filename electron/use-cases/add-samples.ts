import { existsSync } from "node:fs";
import { cp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { asPortrait, withPortrait } from "../../codecs/read/found.ts";
import { personaBody } from "../../shared/persona/persona.ts";
import { ensureBoardFolder } from "../board/board-folder.ts";
import type { Library } from "../library/library.ts";
import { assetPath } from "../resources.ts";
import { defineUseCase } from "./use-case.ts";

async function addSample(library: Library, folder: string): Promise<string> {
  const body = personaBody.parse(JSON.parse(await readFile(join(folder, "persona.json"), "utf8")));
  const portrait = asPortrait(await readFile(join(folder, "portrait.webp")));
  await library.blobs.put(portrait.bytes, portrait.hash);
  const [id = ""] = await library.add([{ ...withPortrait({ body }, portrait), tags: ["sample"] }]);
  // A copy, because pictures can be dropped into a board, and the app's own folder may be read-only.
  if (hasBoard(folder))
    await cp(join(folder, "board"), await ensureBoardFolder(library, id), { recursive: true });
  return id;
}

const hasBoard = (folder: string): boolean => existsSync(join(folder, "board"));

/** Returns the id of the one to open first: the one with a board. */
export const addSamples = defineUseCase(z.void(), async ({ library }) => {
  const folders = (await readdir(assetPath("samples"))).map((name) => assetPath("samples", name));
  let last = "";
  for (const folder of folders.toSorted((a, b) => Number(hasBoard(a)) - Number(hasBoard(b)))) {
    last = await addSample(library, folder);
  }
  return last;
});
