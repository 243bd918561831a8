/**
 * Windows on one display share its focus and clipboard, so journeys can run side by side only where each worker gets
 * a virtual display of its own. On a real display they take turns.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { hasDisplay } from "../../electron/cli/window/launch.ts";

export const WORKERS: number = hasDisplay() ? 1 : Math.min(availableParallelism(), 4);

/** Playwright's global set-up. Workers inherit the environment that it leaves. */
export default async function startDisplays(): Promise<(() => void) | undefined> {
  if (hasDisplay()) return undefined;
  const servers: ChildProcess[] = [];
  const displays: string[] = [];
  for (let worker = 0; worker < WORKERS; worker++) {
    // With -displayfd, Xvfb picks a free number and prints it once it is ready.
    const flags = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1920x1200x24"];
    const server = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    servers.push(server);
    displays.push(`:${Number(await once(server.stdout, "data", { signal: AbortSignal.timeout(60_000) }))}`);
  }
  process.env.WORKER_DISPLAYS = displays.join(" ");
  return () => {
    for (const server of servers) server.kill();
  };
}

/** In a worker, takes the display that was started for it. */
export function takeOwnDisplay(): void {
  const display = process.env.WORKER_DISPLAYS?.split(" ")[Number(process.env.TEST_PARALLEL_INDEX)];
  if (display) process.env.DISPLAY = display;
}
