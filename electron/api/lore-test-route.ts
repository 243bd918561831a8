import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { asSentEntry, sentEntry } from "../../shared/lorebook/placed-lore.ts";
import { checkLorebook } from "../use-cases/lore.ts";
import { resolveLorebookId } from "../use-cases/lorebooks.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { answers, jsonBody, lorebookParams } from "./route-parts.ts";

const verdicts = z.array(sentEntry.extend({ id: z.string() }));
const result = z.object({
  fired: verdicts.describe("In the order in which they fire. No chance is rolled"),
  near: verdicts.describe("Those that nearly fire"),
  hints: verdicts.describe("Those that can never fire, or send nothing"),
});

export function addLoreTestRoute(app: OpenAPIHono, studio: Studio): void {
  app.openapi(
    {
      method: "post",
      path: "/v1/lorebooks/{id}/test",
      operationId: "testLorebook",
      request: {
        params: lorebookParams,
        body: jsonBody("The chat, oldest first", checkLorebook.input.omit({ id: true }).strict()),
      },
      responses: answers("Which entries fire, and why", result),
    },
    async (context) => {
      const id = await resolveLorebookId(studio, context.req.valid("param").id);
      const { fired, near, hints } = await checkLorebook(studio, { ...context.req.valid("json"), id });
      return context.json(
        {
          fired: fired.map((entry) => ({ id: entry.id, ...asSentEntry(entry) })),
          near: near.map(({ id, title, reason }) => ({ id, title, reason })),
          hints: hints.map(({ id, title, message }) => ({ id, title, reason: message })),
        },
        200,
      );
    },
  );
}
