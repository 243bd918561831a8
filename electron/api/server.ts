import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { OpenAPIHono } from "@hono/zod-openapi";
import { z } from "zod";
import { version } from "../../package.json";
import { hasCode, StudioError } from "../../shared/studio-error.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { addBoardRoutes } from "./board-routes.ts";
import { addExportRoutes } from "./export-routes.ts";
import { answerFailure } from "./failures.ts";
import { guards } from "./guards.ts";
import { addLoreTestRoute } from "./lore-test-route.ts";
import { addLorebookRoutes } from "./lorebook-routes.ts";
import { addPersonaRoutes } from "./persona-routes.ts";
import { addPromptRoutes } from "./prompt-routes.ts";
import { addVariantRoutes } from "./variant-routes.ts";
import { addWritingRoutes } from "./writing-routes.ts";

const LOOPBACK = "127.0.0.1";

export interface RunningApi {
  url: string;
  close(): void;
}

export async function startApi(
  studio: Studio,
  { port, token }: { port: number; token: string },
): Promise<RunningApi> {
  const app = new OpenAPIHono({
    defaultHook: (result) => {
      if (!result.success) throw new StudioError("invalid-input", z.prettifyError(result.error));
    },
  });
  const server = createAdaptorServer({ fetch: app.fetch });
  const boundPort = (): number => (server.address() as AddressInfo).port;
  const url = (): string => `http://${LOOPBACK}:${boundPort()}`;

  app.use(...guards(token, boundPort));
  app.onError(answerFailure);
  app.notFound((context) =>
    answerFailure(new StudioError("not-found", "No such route. See /v1/openapi.json."), context),
  );
  addPersonaRoutes(app, studio);
  addVariantRoutes(app, studio);
  addBoardRoutes(app, studio);
  addPromptRoutes(app, studio);
  addLoreTestRoute(app, studio);
  addExportRoutes(app, studio);
  addLorebookRoutes(app, studio);
  addWritingRoutes(app, studio);
  app.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  app.doc31("/v1/openapi.json", () => ({
    openapi: "3.1.0",
    info: { title: "Persona Studio", version },
    servers: [{ url: url() }],
    security: [{ token: [] }],
  }));

  await once(server.listen(port, LOOPBACK), "listening").catch((error: unknown) => {
    throw hasCode(error, "EADDRINUSE")
      ? new StudioError("port-in-use", `Port ${port} is in use. Choose another with --port.`)
      : error;
  });
  return { url: url(), close: () => server.close() };
}
