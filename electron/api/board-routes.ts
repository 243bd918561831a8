import { isAbsolute } from "node:path";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { BOARD_ROLES } from "../../shared/board/board.ts";
import { clearBoard, setBoard } from "../use-cases/board.ts";
import { builtBoardImage } from "../use-cases/board-pictures.ts";
import { boardStatus } from "../use-cases/board-status.ts";
import { resolveId } from "../use-cases/personas.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { answers, jsonBody, personaParams, refusal } from "./route-parts.ts";

const status = z.object({
  directory: z.string().nullable(),
  hash: z.string(),
  encodedBytes: z.int(),
  error: z.string().nullable().describe("Why the folder could not be read"),
  description: z.string().nullable(),
  descriptionError: z.string().nullable(),
  files: z.array(
    z.object({
      name: z.string(),
      role: z.enum(BOARD_ROLES),
      kind: z.enum(["image", "video"]),
      status: z.string().describe("`loaded`, `skipped` or `error`"),
      code: z.string().nullable(),
      reason: z.string().nullable(),
      path: z.string().nullable(),
      width: z.int().nullable(),
      height: z.int().nullable(),
      encodedBytes: z.int().nullable(),
      timestamps: z.array(z.number()).nullable().describe("Of a contact sheet's tiles, in seconds"),
    }),
  ),
});
const responses = answers("The board, as `images status` gives it", status);
const request = { params: personaParams };
const picture = { schema: z.string().meta({ format: "binary" }) };
const folder = z.object({ imagesDir: z.string().refine(isAbsolute, "Give an absolute path.") });

export function addBoardRoutes(app: OpenAPIHono, studio: Studio): void {
  async function statusOf(typed: string, { refresh = false } = {}): Promise<z.infer<typeof status>> {
    return boardStatus(studio, { id: await resolveId(studio, typed), refresh });
  }

  app.openapi(
    {
      method: "put",
      path: "/v1/personas/{id}/images-dir",
      operationId: "setImagesDir",
      request: { ...request, body: jsonBody("The board's folder", folder) },
      responses,
    },
    async (context) => {
      const id = await resolveId(studio, context.req.valid("param").id);
      await setBoard(studio, { id, directory: context.req.valid("json").imagesDir });
      return context.json(await statusOf(id), 200);
    },
  );

  app.openapi(
    {
      method: "delete",
      path: "/v1/personas/{id}/images-dir",
      operationId: "clearImagesDir",
      request,
      responses,
    },
    async (context) => {
      const id = await resolveId(studio, context.req.valid("param").id);
      await clearBoard(studio, { id });
      return context.json(await statusOf(id), 200);
    },
  );

  app.openapi(
    { method: "get", path: "/v1/personas/{id}/board", operationId: "readBoard", request, responses },
    async (context) => context.json(await statusOf(context.req.valid("param").id), 200),
  );

  app.openapi(
    {
      method: "post",
      path: "/v1/personas/{id}/board/refresh",
      operationId: "refreshBoard",
      request,
      responses,
    },
    async (context) => context.json(await statusOf(context.req.valid("param").id, { refresh: true }), 200),
  );

  app.openapi(
    {
      method: "get",
      path: "/v1/personas/{id}/board/{role}/{name}",
      operationId: "readBoardImage",
      request: { params: personaParams.extend({ role: z.enum(BOARD_ROLES), name: z.string() }) },
      responses: {
        200: {
          description: "What a model gets for that file",
          content: { "image/jpeg": picture, "image/png": picture },
        },
        "4XX": refusal,
      },
    },
    async (context) => {
      const { id, role, name } = context.req.valid("param");
      const image = await builtBoardImage(studio, { id: await resolveId(studio, id), role, name });
      return context.body(new Uint8Array(image.bytes), 200, { "Content-Type": image.mime });
    },
  );
}
