/** Puts a persona and its board to a model, or builds the prompt for someone else to send. */

import { z } from "zod";
import { modelCalls } from "../../shared/ipc/models.ts";
import { conversation } from "../../shared/llm/chat.ts";
import { sentEntries } from "../../shared/lorebook/placed-lore.ts";
import { type PersonaDraft, personaId } from "../../shared/persona/persona.ts";
import { asChosen } from "../../shared/persona/variants.ts";
import { exportOptions } from "../../shared/reports/export-plan.ts";
import type { BoardMaterial } from "../llm/board-material.ts";
import { buildPromptText, buildRequest } from "../llm/build-request.ts";
import { chatReply } from "../llm/chat.ts";
import { chatModelTakesImages } from "../llm/model-settings.ts";
import { asSent } from "./as-sent.ts";
import { materialIn } from "./board-status.ts";
import { loreInChat } from "./lore.ts";
import { chosenEndpoint } from "./model-setup.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

const persona = z.object({ id: personaId });

/** All that a request holds of a persona. `draft` stands in for the saved text while it is being edited. */
async function material(
  studio: Studio,
  { id, draft, withBoard = true }: { id: string; draft?: PersonaDraft; withBoard?: boolean },
): Promise<BoardMaterial & { persona: PersonaDraft }> {
  const saved = await studio.library.get(id);
  const board = await materialIn(studio, withBoard ? saved : undefined);
  return { ...board, persona: draft ?? saved };
}

/** No model is called. */
export const buildPrompt = defineUseCase(
  persona.extend({
    ...conversation.shape,
    ...exportOptions.pick({ variant: true, withDetails: true }).shape,
    lens: z
      .string()
      .optional()
      .describe("Sends only what this app, or this site with a paste box, would send"),
    takesImages: z
      .boolean()
      .optional()
      .describe("Whether your model sees. By default, whether the chosen chat model does"),
  }),
  async (studio, { id, takesImages, variant, withDetails, lens, ...chat }) => {
    const draft = asChosen(await studio.library.get(id), { variant, withDetails });
    const input = {
      ...chat,
      ...(await material(studio, { id, draft })),
      asSent: await asSent(studio, { id, draft, lens }),
      lore: await loreInChat(studio, { draft, lens }, chat),
    };
    const sees = takesImages ?? (await chatModelTakesImages(studio.home, studio.env));
    return {
      messages: buildRequest({ ...input, takesImages: sees }),
      text: buildPromptText(input),
      boardError: input.boardError ?? null,
      lore: sentEntries(input.lore),
      loreNotes: input.lore?.notes ?? [],
    };
  },
);

export const replyInChat = defineUseCase(
  modelCalls["chat.reply"].input,
  async (studio, { job, conversation, ...wanted }, signal) => {
    const input = {
      ...conversation,
      ...(await material(studio, wanted)),
      asSent: await asSent(studio, wanted),
      lore: await loreInChat(studio, wanted, conversation),
    };
    const onText = (text: string): void => studio.emit("chat.text", { job, text });
    const reply = await chatReply(await chosenEndpoint(studio, "chat"), input, { signal, onText });
    return reply.isAccepted ? { ...reply, boardError: input.boardError, lore: input.lore } : reply;
  },
);
