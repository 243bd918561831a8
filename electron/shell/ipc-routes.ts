/** From a call's name to its handler, by way of its schema. */

import { once } from "es-toolkit";
import { z } from "zod";
import { appCalls } from "../../shared/ipc/app.ts";
import type { CallName } from "../../shared/ipc/index.ts";
import { libraryCalls } from "../../shared/ipc/library.ts";
import { LONG_WORK } from "../../shared/ipc/long-work.ts";
import { validate } from "../use-cases/use-case.ts";
import type { ShellContext } from "./context.ts";
import { appHandlers } from "./handlers/app.ts";
import type { Routes } from "./ipc-gate.ts";
import { routesOf } from "./route-table.ts";
import type { Shell } from "./shell.ts";
import type { Spelling } from "./spelling/spelling.ts";

const droppedFiles = z.array(
  z.union([z.object({ path: z.string() }), z.object({ name: z.string(), bytes: z.instanceof(Uint8Array) })]),
);

export function ipcRoutes(shell: Shell, spelling: Spelling, context: Promise<ShellContext>): Routes {
  const forShelf = new Map([
    ...routesOf(appCalls, async () => appHandlers(shell, spelling)),
    ...routesOf(libraryCalls, async () =>
      (await import("./handlers/library.ts")).libraryHandlers(await context),
    ),
  ]);
  // Even their schemas would hold up a start.
  const features = once(async () => (await import("./feature-routes.ts")).featureRoutes(context));
  return {
    async find(name) {
      const route = forShelf.get(name) ?? (await features()).get(name);
      const label = LONG_WORK[name as CallName];
      return route && label ? (input) => shell.work.track(label, () => route(input)) : route;
    },
    async grant(files) {
      const { grants } = await context;
      return Promise.all(
        validate(droppedFiles, files).map((file) =>
          "path" in file ? grants.add(file.path) : grants.addBytes(file.name, file.bytes),
        ),
      );
    },
  };
}
