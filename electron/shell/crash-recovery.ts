import { type BrowserWindow, dialog } from "electron";
import type { Log } from "../files/log.ts";

/** A second crash this soon would probably repeat for ever. */
const CRASH_LOOP_MS = 10_000;

/** Reloads a crashed page. Main holds the unsaved draft, so the page finds it again. */
export function recoverFromCrashes(window: BrowserWindow, log: Log): void {
  let lastCrash = Number.NEGATIVE_INFINITY;
  window.webContents.on("render-process-gone", async (_event, { reason, exitCode }) => {
    if (reason === "clean-exit") return;
    log.error(`The page ended (${reason}, code ${exitCode})`);
    const isLooping = performance.now() - lastCrash < CRASH_LOOP_MS;
    lastCrash = performance.now();
    if (isLooping && !(await userWantsAnotherTry(window))) window.close();
    // Chromium is still clearing up the dead process while it tells us of it.
    else setImmediate(() => window.isDestroyed() || window.webContents.reload());
  });
}

async function userWantsAnotherTry(window: BrowserWindow): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: "error",
    message: "The window keeps crashing.",
    detail: "Your library is safe. Help > Open Error Log has the details.",
    buttons: ["Try Again", "Quit"],
    cancelId: 1,
  });
  return response === 0;
}
