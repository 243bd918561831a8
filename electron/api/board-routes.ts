import { isAbsolute } from "node:path";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { BOARD_ROLES } from "../../shared/board/board.ts";
import { boardChange } from "../../shared/ipc/board.ts";
import { addBoardFiles, changeBoard, clearBoard, setBoard } from "../use-cases/board.ts";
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
  descriptionOutdated: z.boolean().describe("The description is of an earlier state of the board"),
  subfolders: z.array(z.string()).describe("Folders within it that are passed over"),
  inLibrary: z.boolean().describe("The studio made the folder, so files may be removed from it"),
  removed: z.array(z.string()).describe("The keys of files that can be restored"),
  descriptionError: z.string().nullable(),
  files: z.array(
    z.object({
      key: z.string().describe("Its path within the folder"),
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
const absolutePath = z.string().refine(isAbsolute, "Give an absolute path.");
const folder = z.object({ imagesDir: absolutePath });
const additions = z.object({
  role: z.enum(BOARD_ROLES).default("vibe"),
  paths: z.array(absolutePath).min(1),
});
const changed = status.extend({
  pushedOff: z.array(z.string()).describe("The keys of other files that lost their slots"),
  movedUp: z.array(z.string()).describe("The keys of other files that got one"),
});
const added = changed.extend({
  added: z.array(z.string()),
  passedOver: z.array(z.string()).describe("Folders within an added folder, which were not opened"),
  refused: z.array(z.object({ name: z.string(), reason: z.string() })),
});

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
      method: "post",
      path: "/v1/personas/{id}/board/changes",
      operationId: "changeBoard",
      request: { ...request, body: jsonBody("One change to the board", boardChange) },
      responses: answers("The board, and what else the change did", changed),
    },
    async (context) => {
      const id = await resolveId(studio, context.req.valid("param").id);
      const { pushedOff, movedUp } = await changeBoard(studio, { id, change: context.req.valid("json") });
      return context.json({ ...(await statusOf(id)), pushedOff, movedUp }, 200);
    },
  );

  app.openapi(
    {
      method: "post",
      path: "/v1/personas/{id}/board/files",
      operationId: "addBoardFiles",
      request: { ...request, body: jsonBody("What to copy onto the board", additions) },
      responses: answers("The board, and what became of each file", added),
    },
    async (context) => {
      const id = await resolveId(studio, context.req.valid("param").id);
      const { files, refused, passedOver, pushedOff, movedUp } = await addBoardFiles(studio, {
        id,
        ...context.req.valid("json"),
      });
      return context.json(
        { ...(await statusOf(id)), added: files, refused, passedOver, pushedOff, movedUp },
        200,
      );
    },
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
