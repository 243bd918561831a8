import { z } from "zod";
import { type DescriptionState, modelCalls } from "../../shared/ipc/models.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { BoardPicture } from "../llm/board-message.ts";
import { descriptionsOf, materialIn } from "./board-status.ts";
import { chosenEndpoint } from "./model-setup.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

const persona = modelCalls["description.read"].input;

async function picturesOf(studio: Studio, id: string): Promise<BoardPicture[]> {
  return (await materialIn(studio, await studio.library.get(id))).pictures;
}

export const readDescription = defineUseCase(persona, async (studio, { id }) =>
  descriptionsOf(studio).readFor(await picturesOf(studio, id), id),
);

export const listDescriptions = defineUseCase(persona, async (studio, { id }) =>
  descriptionsOf(studio).list(await picturesOf(studio, id), id),
);

export const chooseDescription = defineUseCase(
  modelCalls["description.choose"].input,
  async (studio, { id, ...key }) => {
    studio.library.gate.assertWritable();
    const pictures = await picturesOf(studio, id);
    await descriptionsOf(studio).choose(pictures, id, key);
    return descriptionsOf(studio).readFor(pictures, id);
  },
);

/** A failure is part of the result, beside the description that there was before. */
export const describeBoard = defineUseCase(
  persona.extend({ again: z.boolean().default(false) }),
  async (studio, { id, again }, signal): Promise<DescriptionState> => {
    const saved = await studio.library.get(id);
    const { pictures, description, boardError } = await materialIn(studio, saved);
    try {
      if (!saved.imagesDir)
        throw new StudioError(
          "empty-board",
          'This persona has no image folder. Give it one with "images set".',
        );
      if (boardError) throw new StudioError("folder_unreadable", boardError);
      const descriptions = descriptionsOf(studio);
      const state = await descriptions.describe(pictures, await chosenEndpoint(studio, "chat"), {
        again,
        signal,
      });
      await descriptions.claim(pictures, id);
      return { ...state, description: state.description ?? description };
    } catch (error) {
      return { description, error: messageOf(error) };
    }
  },
);
