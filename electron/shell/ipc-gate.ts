/** The one door from the page: it checks the sender and the input, and returns failures as values. */

import { type IpcMainInvokeEvent, ipcMain } from "electron";
import { once } from "es-toolkit";
import { z } from "zod";
import { appCalls } from "../../shared/ipc/app.ts";
import { APP_ORIGIN } from "../../shared/ipc/asset-urls.ts";
import { assistCalls } from "../../shared/ipc/assist.ts";
import { boardCalls } from "../../shared/ipc/board.ts";
import { CHANNELS } from "../../shared/ipc/channels.ts";
import { connectionCalls } from "../../shared/ipc/connections.ts";
import type { Call, Outcome } from "../../shared/ipc/declare.ts";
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
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { validate } from "../use-cases/use-case.ts";
import type { ShellContext } from "./context.ts";
import { appHandlers } from "./handlers/app.ts";
import type { Shell } from "./shell.ts";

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

function allRoutes(shell: Shell, context: Promise<ShellContext>): Map<string, Route> {
  return new Map([
    ...routesOf(appCalls, async () => appHandlers(shell)),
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

export function openGate(shell: Shell, context: Promise<ShellContext>): void {
  const routes = allRoutes(shell, context);
  const page = shell.window.webContents;

  async function answer(
    event: IpcMainInvokeEvent,
    label: string,
    work: () => Promise<unknown>,
  ): Promise<Outcome<unknown>> {
    try {
      if (event.sender !== page || event.senderFrame?.origin !== APP_ORIGIN) {
        throw new StudioError("unknown-sender", "Only the studio's own page may ask for this.");
      }
      return { ok: true, value: await work() };
    } catch (error) {
      shell.log.error(`${label} failed`, error);
      return {
        ok: false,
        code: error instanceof StudioError ? error.code : "failed",
        message: messageOf(error),
      };
    }
  }

  ipcMain.handle(CHANNELS.call, (event, name: string, input: unknown) => {
    const route = routes.get(name);
    return answer(event, route ? name : "A call", async () => {
      if (!route) throw new StudioError("unknown-call", "The studio has no such call.");
      const label = LONG_WORK[name as CallName];
      return label ? shell.work.track(label, () => route(input)) : route(input);
    });
  });

  ipcMain.handle(CHANNELS.grant, (event, files: unknown) =>
    answer(event, "A drop", async () => {
      const { grants } = await context;
      return Promise.all(
        validate(droppedFiles, files).map((file) =>
          "path" in file ? grants.add(file.path) : grants.addBytes(file.name, file.bytes),
        ),
      );
    }),
  );
}
