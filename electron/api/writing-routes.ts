import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { site } from "../../shared/lenses/site.ts";
import { textHit } from "../../shared/writing/find-text.ts";
import { copyForSite, listSites, measurePaste, pasteReport } from "../use-cases/paste.ts";
import { resolveId } from "../use-cases/personas.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { findText, replaceText } from "../use-cases/writing.ts";
import { answers, jsonBody, personaParams } from "./route-parts.ts";

const pasteRequest = measurePaste.input
  .omit({ id: true })
  .extend({ copied: z.boolean().optional().describe("Remembers this text as the last one copied") })
  .strict();

export function addWritingRoutes(app: OpenAPIHono, studio: Studio): void {
  app.openapi(
    {
      method: "post",
      path: "/v1/text/find",
      operationId: "findText",
      request: { body: jsonBody("What to find", findText.input.strict()) },
      responses: answers("The hits. Nothing is changed", z.array(textHit)),
    },
    async (context) => context.json(await findText(studio, context.req.valid("json")), 200),
  );

  app.openapi(
    {
      method: "post",
      path: "/v1/text/replace",
      operationId: "replaceText",
      request: {
        body: jsonBody(
          "The same search, and the hits to replace",
          replaceText.input.required({ hits: true }).strict(),
        ),
      },
      responses: answers(
        "A hit whose words have changed is skipped",
        z.object({ replaced: z.number(), skipped: z.number() }),
      ),
    },
    async (context) => {
      const { replaced, skipped } = await replaceText(studio, context.req.valid("json"));
      return context.json({ replaced, skipped }, 200);
    },
  );

  app.openapi(
    {
      method: "get",
      path: "/v1/sites",
      operationId: "listSites",
      responses: answers("The sites with a paste box, by name", z.array(site)),
    },
    async (context) => context.json(await listSites(studio, undefined), 200),
  );

  app.openapi(
    {
      method: "post",
      path: "/v1/personas/{id}/paste",
      operationId: "pasteText",
      request: { params: personaParams, body: jsonBody("The site, by name or id", pasteRequest) },
      responses: answers("The text for the site's box", pasteReport),
    },
    async (context) => {
      const { copied, ...wanted } = context.req.valid("json");
      const asked = { ...wanted, id: await resolveId(studio, context.req.valid("param").id) };
      if (copied) await copyForSite(studio, asked);
      return context.json(await measurePaste(studio, asked), 200);
    },
  );
}
