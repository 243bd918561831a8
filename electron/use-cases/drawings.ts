import { readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { sortBy } from "es-toolkit";
import { modelCalls } from "../../shared/ipc/models.ts";
import { mapFiles, namesIn, writeDurably } from "../files/durable-files.ts";
import { hashOf } from "../library/blobs.ts";
import { drawingsFolder } from "../library/model-work.ts";
import { drawPersona } from "../llm/draw.ts";
import { boardsOf } from "./board-status.ts";
import { chosenEndpoint } from "./model-setup.ts";
import { storePortrait } from "./portraits.ts";
import { defineUseCase } from "./use-case.ts";

const drawing = modelCalls["drawing.keep"].input;

export const createDrawing = defineUseCase(
  modelCalls["drawing.create"].input,
  async (studio, { id, draft, prompt, personaReference }, signal) => {
    // Before it is paid for.
    studio.library.gate.assertWritable();
    const { imagesDir, boardChoices } = await studio.library.get(id);
    const { png, ...report } = await drawPersona(
      await chosenEndpoint(studio, "drawing"),
      { persona: draft, id, imagesDir, boardChoices, prompt, personaReference },
      { boards: boardsOf(studio), imaging: studio.imaging, signal },
    );
    const path = `drawings/${id}/${await hashOf(png)}.png`;
    await writeDurably(join(studio.home, path), png);
    return { path, ...report };
  },
);

/** The persona's drawings, oldest first. */
export const listDrawings = defineUseCase(modelCalls["drawing.list"].input, async ({ home }, { id }) => {
  const paths = (await namesIn(drawingsFolder(home, id))).map((name) => ({ path: `drawings/${id}/${name}` }));
  const dated = await mapFiles(
    paths.filter((each) => drawing.safeParse(each).success),
    async ({ path }) => ({ path, at: (await stat(join(home, path))).mtimeMs }),
  );
  return sortBy(dated, ["at"]).map(({ path }) => ({ path }));
});

export const discardDrawing = defineUseCase(drawing, ({ home, library }, { path }) => {
  library.gate.assertWritable();
  return rm(join(home, path), { force: true });
});

export const readDrawing = defineUseCase(drawing, (studio, { path }) => readFile(join(studio.home, path)));

/** Returns the stored picture's hash. */
export const keepDrawing = defineUseCase(
  drawing,
  async (studio, wanted) => (await storePortrait(studio, await readDrawing(studio, wanted))).ref,
);
