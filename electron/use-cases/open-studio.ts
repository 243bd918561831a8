/** The services of a plain Node process: a command, the API or a test. The window makes its own. */

import { noop } from "es-toolkit";
import { localImaging } from "../imaging/imaging.ts";
import { studioHome } from "../library/home.ts";
import { unfinishedRestore } from "../library/safekeeping/restore-marker.ts";
import type { Studio, Workbench } from "./use-case.ts";

export function workbench(home = studioHome(), env = process.env): Workbench {
  return { home, env, imaging: localImaging, emit: noop, onQuit: noop };
}

export async function openStudio(home = studioHome()): Promise<Studio & { close(): Promise<void> }> {
  const { Library } = await import("../library/library.ts");
  const library = await Library.open(home);
  const tasks: (() => unknown)[] = [() => library.close()];
  return {
    ...workbench(home),
    library,
    onQuit: (task) => void tasks.push(task),
    async close() {
      for (const task of tasks.toReversed()) await task();
    },
  };
}

/** The backup whose restore was cut short, which every door tells of until it is finished or dismissed. */
export function interruptedRestore({ home }: Workbench): Promise<string | undefined> {
  return unfinishedRestore(home);
}
