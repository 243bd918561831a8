import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { canonicalPersona } from "../../shared/persona/record.ts";
import { readPersona, resolveId } from "../use-cases/personas.ts";
import { listPersonas } from "../use-cases/shelf.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { answers, personaParams } from "./route-parts.ts";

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

export function addPersonaRoutes(app: OpenAPIHono, studio: Studio): void {
  app.openapi(
    {
      method: "get",
      path: "/v1/personas",
      operationId: "listPersonas",
      request: { query: z.object({ search: z.string().optional().describe("Words that must all occur") }) },
      responses: answers("The personas, by name", summaries),
    },
    async (context) =>
      context.json(summaries.parse(await listPersonas(studio, context.req.valid("query"))), 200),
  );

  app.openapi(
    {
      method: "get",
      path: "/v1/personas/{id}",
      operationId: "readPersona",
      request: { params: personaParams },
      responses: answers("The persona", persona),
    },
    async (context) => {
      const id = await resolveId(studio, context.req.valid("param").id);
      return context.json(persona.parse(await readPersona(studio, { id })), 200);
    },
  );
}
