import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { promptMessage } from "../../shared/llm/chat.ts";
import { sentEntry } from "../../shared/lorebook/placed-lore.ts";
import { resolveId } from "../use-cases/personas.ts";
import { buildPrompt } from "../use-cases/prompt.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { answers, jsonBody, personaParams } from "./route-parts.ts";

const promptRequest = buildPrompt.input.omit({ id: true }).strict();

const prompt = z.object({
  messages: z.array(promptMessage).describe("In the AI SDK's shape"),
  text: z
    .string()
    .describe("The persona, its lore and the board's description, as `prompt --text-only` prints them"),
  boardError: z.string().nullable().describe("Why the board was left out"),
  lore: z.array(sentEntry).describe("The lorebook entries that the chat fires, which are in both"),
  loreNotes: z.array(z.string()).describe("Why a lorebook, or an entry that fires, was left out"),
});

export function addPromptRoutes(app: OpenAPIHono, studio: Studio): void {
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
      const id = await resolveId(studio, context.req.valid("param").id);
      return context.json(await buildPrompt(studio, { ...context.req.valid("json"), id }), 200);
    },
  );
}
