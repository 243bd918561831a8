import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { TARGET_IDS } from "../../codecs/registry.ts";
import { exportOptions } from "../../shared/reports/export-plan.ts";
import { FRIEND_FILES } from "../../shared/reports/friend-files.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type Exported, exportFiles } from "../use-cases/export.ts";
import { resolveId } from "../use-cases/personas.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { answers, jsonBody, personaParams } from "./route-parts.ts";

const exportRequest = z.strictObject({
  target: z.enum([...TARGET_IDS, ...FRIEND_FILES.map(({ id }) => id)]),
  ...exportOptions.shape,
});

export const exported = z.object({
  files: z.array(z.object({ name: z.string(), base64: z.base64() })),
  losses: z
    .array(z.object({ persona: z.string(), field: z.string(), kind: z.string(), message: z.string() }))
    .describe("What the target moves, changes or drops, as `export --json` lists it"),
  cautions: z.array(z.string()).describe("What to know before sharing or using the files"),
});

export function asAnswer({ files, losses, cautions }: Omit<Exported, "refused">): z.infer<typeof exported> {
  return {
    files: files.map(({ name, bytes }) => ({ name, base64: Buffer.from(bytes).toString("base64") })),
    losses: exported.shape.losses.parse(losses),
    cautions,
  };
}

export function addExportRoutes(app: OpenAPIHono, studio: Studio): void {
  app.openapi(
    {
      method: "post",
      path: "/v1/personas/{id}/export",
      operationId: "exportPersona",
      request: { params: personaParams, body: jsonBody("What to write", exportRequest) },
      responses: answers("The files. Nothing is written to disk", exported),
    },
    async (context) => {
      const id = await resolveId(studio, context.req.valid("param").id);
      const { target, ...options } = context.req.valid("json");
      const { files, losses, refused, cautions, link } = await exportFiles(studio, {
        ids: [id],
        target,
        options,
      });
      if (refused[0]) throw new StudioError("refused", refused[0].message);
      await link();
      return context.json(asAnswer({ files, losses, cautions }), 200);
    },
  );
}
