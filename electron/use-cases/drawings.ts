import { readFile, rm, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { sortBy } from "es-toolkit";
import { z } from "zod";
import { type Drawing, modelCalls } from "../../shared/ipc/models.ts";
import { modelName } from "../../shared/llm/providers.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { mapFiles, namesIn, writeDurably } from "../files/durable-files.ts";
import { assertSavable, saveFiles } from "../files/save-files.ts";
import { hashOf } from "../library/blobs.ts";
import { drawingsFolder } from "../library/model-work.ts";
import { type DrawRequest, drawPersona } from "../llm/draw.ts";
import { type Endpoint, endpointFor } from "../llm/endpoint.ts";
import { commandLineImageModel } from "../llm/model-settings.ts";
import { boardsOf } from "./boards-of.ts";
import { chosenEndpoint } from "./model-setup.ts";
import { storePortrait } from "./portraits.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

const drawing = modelCalls["drawing.keep"].input;

const FORMATS: Partial<Record<string, "png" | "jpeg" | "webp">> = {
  ".png": "png",
  ".jpg": "jpeg",
  ".jpeg": "jpeg",
  ".webp": "webp",
};

async function drawAndKeep(
  studio: Studio,
  endpoint: Endpoint,
  { id, ...request }: Pick<DrawRequest, "persona" | "prompt" | "personaReference"> & { id: string },
  signal?: AbortSignal,
): Promise<Drawing> {
  // Before it is paid for.
  studio.library.gate.assertWritable();
  const { imagesDir, boardChoices } = await studio.library.get(id);
  const { png, ...report } = await drawPersona(
    endpoint,
    { ...request, id, imagesDir, boardChoices },
    { boards: boardsOf(studio), imaging: studio.imaging, signal },
  );
  const path = `drawings/${id}/${await hashOf(png)}.png`;
  await writeDurably(join(studio.home, path), png);
  return { path, ...report };
}

export const createDrawing = defineUseCase(
  modelCalls["drawing.create"].input,
  async (studio, { id, draft, prompt, personaReference }, signal) =>
    drawAndKeep(
      studio,
      await chosenEndpoint(studio, "drawing"),
      { id, persona: draft, prompt, personaReference },
      signal,
    ),
);

/** Draws the saved persona into a file, in the format that its name gives. The library keeps the drawing too. */
export const drawToFile = defineUseCase(
  modelCalls["drawing.create"].input
    .pick({ id: true, prompt: true, personaReference: true })
    .extend({ variant: z.string().optional(), file: z.string(), replace: z.boolean() }),
  async (studio, { variant, file, replace, ...request }) => {
    const format = FORMATS[extname(file).toLowerCase()];
    if (!format) throw new StudioError("usage", `${file} must end in .png, .jpg, .jpeg or .webp.`);
    const onClash = replace ? "replace" : "refuse";
    await assertSavable(file, onClash);
    const persona = resolve(await studio.library.get(request.id), variant);
    const endpoint = endpointFor(await commandLineImageModel(studio.home, studio.env), studio.env);
    const { path, referencesSent, warning } = await drawAndKeep(studio, endpoint, { ...request, persona });

    const png = await readDrawing(studio, { path });
    const bytes = format === "png" ? png : await studio.imaging.encodedAs(png, format);
    const [failure] = (await saveFiles(dirname(file), [{ name: basename(file), bytes }], onClash)).failures;
    if (failure) throw new Error(`${messageOf(failure)} The drawing is kept as ${join(studio.home, path)}.`);
    return {
      file,
      mime: `image/${format}`,
      model: modelName(endpoint),
      referencesSent,
      warning: warning ?? null,
    };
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
