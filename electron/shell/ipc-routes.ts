/** From a call's name to its handler, by way of its schema. */

import { once } from "es-toolkit";
import { z } from "zod";
import { appCalls } from "../../shared/ipc/app.ts";
import { assistCalls } from "../../shared/ipc/assist.ts";
import { boardCalls } from "../../shared/ipc/board.ts";
import { connectionCalls } from "../../shared/ipc/connections.ts";
import type { Call } from "../../shared/ipc/declare.ts";
import { draftCalls } from "../../shared/ipc/drafts.ts";
import type { CallName, Handlers } from "../../shared/ipc/index.ts";
import { libraryCalls } from "../../shared/ipc/library.ts";
import { linkCalls } from "../../shared/ipc/links.ts";
import { LONG_WORK } from "../../shared/ipc/long-work.ts";
import { lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import { modelCalls } from "../../shared/ipc/models.ts";
import { portraitCalls } from "../../shared/ipc/portrait.ts";
import { safekeepingCalls } from "../../shared/ipc/safekeeping.ts";
import { transferCalls } from "../../shared/ipc/transfer.ts";
import { variantCalls } from "../../shared/ipc/variants.ts";
import { writingCalls } from "../../shared/ipc/writing.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { validate } from "../use-cases/use-case.ts";
import type { ShellContext } from "./context.ts";
import { appHandlers } from "./handlers/app.ts";
import type { Routes } from "./ipc-gate.ts";
import type { Shell } from "./shell.ts";
import type { Spelling } from "./spelling/spelling.ts";

type Route = (input: unknown) => Promise<unknown>;

const droppedFiles = z.array(
  z.union([z.object({ path: z.string() }), z.object({ name: z.string(), bytes: z.instanceof(Uint8Array) })]),
);

/** A table's handlers load on its first call, which keeps their code out of start-up. */
function routesOf<Table extends Record<string, Call>>(
  table: Table,
  load: () => Promise<Handlers<Table>>,
): [string, Route][] {
  const handlers = once(load);
  return Object.entries(table).map(([name, call]) => [
    name,
    async (input) => {
      const valid = validate(call.input, input);
      return ((await handlers())[name] as Route)(valid);
    },
  ]);
}

function allRoutes(shell: Shell, spelling: Spelling, context: Promise<ShellContext>): Map<string, Route> {
  return new Map([
    ...routesOf(appCalls, async () => appHandlers(shell, spelling)),
    ...routesOf(libraryCalls, async () =>
      (await import("./handlers/library.ts")).libraryHandlers(await context),
    ),
    ...routesOf(safekeepingCalls, async () =>
      (await import("./handlers/safekeeping.ts")).safekeepingHandlers(await context),
    ),
    ...routesOf(draftCalls, async () => (await import("./handlers/drafts.ts")).draftHandlers(await context)),
    ...routesOf(portraitCalls, async () =>
      (await import("./handlers/portrait.ts")).portraitHandlers(await context),
    ),
    ...routesOf(transferCalls, async () =>
      (await import("./handlers/transfer.ts")).transferHandlers(await context),
    ),
    ...routesOf(lorebookCalls, async () =>
      (await import("./handlers/lorebooks.ts")).lorebookHandlers(await context),
    ),
    ...routesOf(linkCalls, async () => (await import("./handlers/links.ts")).linkHandlers(await context)),
    ...routesOf(connectionCalls, async () =>
      (await import("./handlers/connections.ts")).connectionHandlers(await context),
    ),
    ...routesOf(variantCalls, async () =>
      (await import("./handlers/variants.ts")).variantHandlers(await context),
    ),
    ...routesOf(writingCalls, async () =>
      (await import("./handlers/writing.ts")).writingHandlers(await context),
    ),
    ...routesOf(assistCalls, async () =>
      (await import("./handlers/assist.ts")).assistHandlers(await context),
    ),
    ...routesOf(boardCalls, async () => (await import("./handlers/board.ts")).boardHandlers(await context)),
    ...routesOf(modelCalls, async () => (await import("./handlers/models.ts")).modelHandlers(await context)),
  ]);
}

export function ipcRoutes(shell: Shell, spelling: Spelling, context: Promise<ShellContext>): Routes {
  const routes = allRoutes(shell, spelling, context);
  return {
    has: (name) => routes.has(name),
    async call(name, input) {
      const route = routes.get(name);
      if (!route) throw new StudioError("unknown-call", "The studio has no such call.");
      const label = LONG_WORK[name as CallName];
      return label ? shell.work.track(label, () => route(input)) : route(input);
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
