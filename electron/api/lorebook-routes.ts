import type { OpenAPIHono } from "@hono/zod-openapi";
import { omit } from "es-toolkit";
import { z } from "zod";
import { lorebookEntry } from "../../shared/lorebook/entry.ts";
import { lorebookDraft } from "../../shared/lorebook/lorebook.ts";
import { exportLorebook } from "../use-cases/lorebook-files.ts";
import { listLorebooks, loadLorebook, resolveLorebookId, setLorebookLinked } from "../use-cases/lorebooks.ts";
import { resolveId } from "../use-cases/personas.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { asAnswer, exported } from "./export-routes.ts";
import { answers, jsonBody, lorebookParams as params } from "./route-parts.ts";

const summary = z.object({
  id: z.string(),
  name: z.string(),
  entryCount: z.int(),
  usedBy: z.array(z.object({ id: z.string(), name: z.string() })).describe("The personas that link it"),
});

const lorebook = lorebookDraft
  .omit({ kept: true })
  .extend({ id: z.string(), entries: z.array(lorebookEntry.omit({ kept: true })) });

const linkRequest = z.strictObject({
  persona: z.string().describe("A persona's id, or the start of it"),
  variant: z.string().optional().describe("The name or id of one of its variants"),
  linked: z.boolean().default(true).describe("False takes the link away"),
});

const exportRequest = z.strictObject({
  target: z.string().describe("`sillytavern`, `lumiverse`, `marinara` or `original`"),
});

export function addLorebookRoutes(app: OpenAPIHono, studio: Studio): void {
  const summaries = async (): Promise<z.infer<typeof summary>[]> =>
    z.array(summary).parse(await listLorebooks(studio, undefined));

  app.openapi(
    {
      method: "get",
      path: "/v1/lorebooks",
      operationId: "listLorebooks",
      responses: answers("The lorebooks, by name", z.array(summary)),
    },
    async (context) => context.json(await summaries(), 200),
  );

  app.openapi(
    {
      method: "get",
      path: "/v1/lorebooks/{id}",
      operationId: "readLorebook",
      request: { params },
      responses: answers("The lorebook. A setting that an entry leaves out has its default", lorebook),
    },
    async (context) => {
      const id = await resolveLorebookId(studio, context.req.valid("param").id);
      const { draft } = await loadLorebook(studio, { id });
      // What is kept for an app stays in the library, as a persona's does.
      const entries = draft.entries.map((entry) => omit(entry, ["kept"]));
      return context.json(lorebook.parse({ ...draft, id, entries }), 200);
    },
  );

  app.openapi(
    {
      method: "post",
      path: "/v1/lorebooks/{id}/link",
      operationId: "linkLorebook",
      request: { params, body: jsonBody("Whose link to set", linkRequest) },
      responses: answers("The lorebook, with who links it now", summary),
    },
    async (context) => {
      const id = await resolveLorebookId(studio, context.req.valid("param").id);
      const { persona, variant, linked } = context.req.valid("json");
      await setLorebookLinked(studio, {
        id,
        persona: await resolveId(studio, persona),
        variant,
        isLinked: linked,
      });
      return context.json(summary.parse((await summaries()).find((each) => each.id === id)), 200);
    },
  );

  app.openapi(
    {
      method: "post",
      path: "/v1/lorebooks/{id}/export",
      operationId: "exportLorebook",
      request: { params, body: jsonBody("What to write", exportRequest) },
      responses: answers("The file. Nothing is written to disk", exported),
    },
    async (context) => {
      const id = await resolveLorebookId(studio, context.req.valid("param").id);
      const { file, losses, link } = await exportLorebook(studio, { id, ...context.req.valid("json") });
      await link();
      return context.json(asAnswer({ files: [file], losses, cautions: [] }), 200);
    },
  );
}
