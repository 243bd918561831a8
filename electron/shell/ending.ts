import type { BrowserWindow } from "electron";
import { attempt } from "es-toolkit";
import { hasCode } from "../../shared/studio-error.ts";

const LOOK_EVERY_MS = 500;

const hasEnded = (pid: number): boolean => hasCode(attempt(() => process.kill(pid, 0))[0], "ESRCH");

/** A signal, or the end of the command that started the studio, closes the window as its own button does: saving first. */
export function closeWhenAskedToEnd(window: BrowserWindow): void {
  const close = (): void => {
    if (!window.isDestroyed()) window.close();
  };
  // Chromium has handlers for these, but the lock library replaces them with one that ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, close);

  // A command that is killed outright passes nothing on, and Windows has no signal to pass.
  const starters = process.env.PERSONA_STUDIO_ENDS_WITH?.split(",").map(Number);
  if (!starters) return;
  const watch = setInterval(() => {
    if (!starters.some(hasEnded)) return;
    clearInterval(watch);
    close();
  }, LOOK_EVERY_MS);
}
