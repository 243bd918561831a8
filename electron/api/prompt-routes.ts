import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { conversation, promptMessage } from "../../shared/llm/chat.ts";
import { boardMaterial } from "../llm/board-material.ts";
import { buildPromptText, buildRequest } from "../llm/build-request.ts";
import { Descriptions } from "../llm/descriptions.ts";
import { chatModelTakesImages } from "../llm/model-settings.ts";
import { type ApiServices, answers, jsonBody, personaById, personaParams } from "./route-parts.ts";

const promptRequest = z.strictObject({
  ...conversation.shape,
  takesImages: z
    .boolean()
    .optional()
    .describe("Whether your model sees. By default, whether the chosen chat model does"),
});

const prompt = z.object({
  messages: z.array(promptMessage).describe("In the AI SDK's shape"),
  text: z.string().describe("The persona and the board's description, as `prompt --text-only` prints them"),
  boardError: z.string().nullable().describe("Why the board was left out"),
});

export function addPromptRoutes(app: OpenAPIHono, { library, boards, env }: ApiServices): void {
  const descriptions = new Descriptions(library.home);
  app.openapi(
    {
      method: "post",
      path: "/v1/personas/{id}/prompt",
      operationId: "buildPrompt",
      request: {
        params: personaParams,
        body: jsonBody("The chat so far; `{}` will do", promptRequest),
      },
      responses: answers("The prompt. No model is called", prompt),
    },
    async (context) => {
      const persona = await personaById(library, context.req.valid("param").id);
      const board = await boardMaterial(boards, descriptions, persona.imagesDir);
      const input = { ...context.req.valid("json"), ...board, persona };
      const takesImages = input.takesImages ?? (await chatModelTakesImages(library.home, env));
      const messages = buildRequest({ ...input, takesImages });
      return context.json(
        { messages, text: buildPromptText(input), boardError: board.boardError ?? null },
        200,
      );
    },
  );
}
