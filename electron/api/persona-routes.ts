import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { canonicalPersona } from "../../shared/persona/persona.ts";
import { type ApiServices, answers, personaById, personaParams } from "./route-parts.ts";

/** Parsing with these two drops every other key, so what is kept of a source file stays in the library. */
const persona = canonicalPersona.pick({
  id: true,
  body: true,
  textMode: true,
  tags: true,
  folder: true,
  favourite: true,
  imagesDir: true,
  createdAt: true,
  updatedAt: true,
});
const summaries = z.array(
  persona
    .omit({ body: true, textMode: true, imagesDir: true })
    .extend({ name: z.string(), subtitle: z.string() }),
);

export function addPersonaRoutes(app: OpenAPIHono, { library }: ApiServices): void {
  app.openapi(
    {
      method: "get",
      path: "/v1/personas",
      operationId: "listPersonas",
      request: { query: z.object({ search: z.string().optional().describe("Words that must all occur") }) },
      responses: answers("The personas, by name", summaries),
    },
    async (context) => context.json(summaries.parse(await library.list(context.req.valid("query"))), 200),
  );

  app.openapi(
    {
      method: "get",
      path: "/v1/personas/{id}",
      operationId: "readPersona",
      request: { params: personaParams },
      responses: answers("The persona", persona),
    },
    async (context) =>
      context.json(persona.parse(await personaById(library, context.req.valid("param").id)), 200),
  );
}
