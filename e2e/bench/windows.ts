import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { _electron, type ElectronApplication, expect, type Page } from "@playwright/test";
import { sumBy } from "es-toolkit";
import { ensureElectron } from "../../electron/cli/window/electron-runtime.ts";
import { appRoot } from "../../electron/resources.ts";

export interface Launched {
  app: ElectronApplication;
  page: Page;
  /** From launch to the frame in which `ready` matched. */
  startMs: number;
}

/** Long enough for what follows start-up, such as checking the index, to be over. */
export const SETTLE_MS = 4000;
/** A brisk typist, and no multiple of the frame time, so that keys fall on every part of a frame. */
const KEY_INTERVAL_MS = 107;

async function launch(folder: string, home: string, ready: string): Promise<Launched> {
  const executablePath = ensureElectron().executable;
  const env = { ...(process.env as Record<string, string>), PERSONA_STUDIO_HOME: home };
  const start = performance.now();
  const app = await _electron.launch({ executablePath, args: [folder], env, colorScheme: null });
  const page = await app.firstWindow();
  await page.waitForFunction((selector) => document.querySelector(selector) !== null, ready);
  return { app, page, startMs: performance.now() - start };
}

export function launchBare(home: string): Promise<Launched> {
  return launch(join(import.meta.dirname, "bare-window"), home, "textarea");
}

export function launchStudio(home: string, ready: string): Promise<Launched> {
  return launch(appRoot, home, ready);
}

/** Working sets summed over all of the app's processes. */
export async function memoryMiB(app: ElectronApplication): Promise<number> {
  const metrics = await app.evaluate(({ app }) => app.getAppMetrics());
  return sumBy(metrics, ({ memory }) => memory.workingSetSize) / 1024;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] as number;
}

/** Presses the keys in whatever has the focus. Returns the milliseconds from each to the end of its frame. */
export async function keystrokeToPaint(page: Page, keys: string[]): Promise<number[]> {
  const watch = await page.evaluateHandle(() => {
    const delays: number[] = [];
    const measure = ({ timeStamp }: KeyboardEvent): void =>
      void requestAnimationFrame(() =>
        // An ordinary task would wait behind the work that the page has put off until after this frame.
        scheduler.postTask(() => delays.push(performance.now() - timeStamp), { priority: "user-blocking" }),
      );
    addEventListener("keydown", measure, true);
    const stop = (): number[] => {
      removeEventListener("keydown", measure, true);
      return delays;
    };
    return { delays, stop };
  });
  for (const key of keys) await Promise.all([page.keyboard.press(key), setTimeout(KEY_INTERVAL_MS)]);
  await expect.poll(() => watch.evaluate(({ delays }) => delays.length)).toBe(keys.length);
  return watch.evaluate(({ stop }) => stop());
}
