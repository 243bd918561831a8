/** The one door from the page: it checks the sender, and returns failures as values. */

import { type IpcMainInvokeEvent, ipcMain } from "electron";
import { APP_ORIGIN } from "../../shared/ipc/asset-urls.ts";
import { CHANNELS } from "../../shared/ipc/channels.ts";
import type { Grant, Outcome } from "../../shared/ipc/declare.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Route } from "./route-table.ts";
import type { Shell } from "./shell.ts";

/** Any other text from the page stays out of the log. */
const CALL_NAME = /^[a-z]{1,20}\.[a-z]{1,30}$/i;

/** What is behind the gate. It checks each input. */
export interface Routes {
  find(name: string): Promise<Route | undefined>;
  grant(files: unknown): Promise<Grant[]>;
}

export function openGate(shell: Shell, routes: () => Promise<Routes>): void {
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

  ipcMain.handle(CHANNELS.call, (event, name: string, input: unknown) =>
    answer(event, CALL_NAME.test(name) ? name : "A call", async () => {
      const route = await (await routes()).find(name);
      if (!route) throw new StudioError("unknown-call", "The studio has no such call.");
      return route(input);
    }),
  );

  ipcMain.handle(CHANNELS.grant, (event, files: unknown) =>
    answer(event, "A drop", async () => (await routes()).grant(files)),
  );
}
