import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { type Browser, chromium, type Page } from "@playwright/test";

export interface OpenWindow {
  child: ChildProcess;
  browser: Browser;
  page: Page;
  /** Closes the window, and gives the command's exit code. */
  close(): Promise<number>;
}

/** Starts the studio by any command, and watches it through Chromium's debugging port, which no fuse closes. */
export async function openWindow(
  command: string,
  args: string[],
  options: SpawnOptions,
): Promise<OpenWindow> {
  const child = spawn(command, [...args, "--remote-debugging-port=0"], options);
  const exited = once(child, "exit");
  let output = "";
  const address = await new Promise<string>((resolve, reject) => {
    const read = (data: Buffer): void => {
      output += data;
      const found = output.match(/DevTools listening on (ws:\S+)\s/)?.[1];
      if (found) resolve(found);
    };
    child.stdout?.on("data", read);
    child.stderr?.on("data", read);
    exited.then(() => reject(new Error(`The studio ended at once:\n${output}`)), reject);
  });
  const browser = await chromium.connectOverCDP(address);
  const [context] = browser.contexts();
  if (!context) throw new Error("The studio has no session.");
  const page = context.pages()[0] ?? (await context.waitForEvent("page"));
  return {
    child,
    browser,
    page,
    async close() {
      await page.close();
      return (await exited)[0];
    },
  };
}
