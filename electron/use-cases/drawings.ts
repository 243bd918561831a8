import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { modelCalls } from "../../shared/ipc/models.ts";
import { writeDurably } from "../files/durable-files.ts";
import { hashOf } from "../library/blobs.ts";
import { drawPersona } from "../llm/draw.ts";
import { boardsOf } from "./board-status.ts";
import { chosenEndpoint } from "./model-setup.ts";
import { storePortrait } from "./portraits.ts";
import { defineUseCase, perStudio, type Studio } from "./use-case.ts";

const drawing = modelCalls["drawing.keep"].input;

const cacheOf = perStudio(({ home, onQuit }: Studio) => {
  // The window forgets its drawings when it closes, so nothing could reach these again.
  onQuit(() => rm(join(home, "cache", "drawings"), { recursive: true, force: true }));
  return join(home, "cache");
});

export const createDrawing = defineUseCase(
  modelCalls["drawing.create"].input,
  async (studio, { id, draft, prompt, personaReference }, signal) => {
    const { imagesDir } = await studio.library.get(id);
    const { png, ...report } = await drawPersona(
      await chosenEndpoint(studio, "drawing"),
      { persona: draft, imagesDir, prompt, personaReference },
      { boards: boardsOf(studio), imaging: studio.imaging, signal },
    );
    const path = `drawings/${await hashOf(png)}.png`;
    await writeDurably(join(cacheOf(studio), path), png);
    return { path, ...report };
  },
);

export const readDrawing = defineUseCase(drawing, (studio, { path }) =>
  readFile(join(cacheOf(studio), path)),
);

/** Returns the stored picture's hash. */
export const keepDrawing = defineUseCase(
  drawing,
  async (studio, wanted) => (await storePortrait(studio, await readDrawing(studio, wanted))).ref,
);
