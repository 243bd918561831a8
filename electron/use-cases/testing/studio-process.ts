import { type ChildProcess, fork } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import { onTestFinished } from "vitest";
import { appRoot } from "../../resources.ts";

/** Bundled, so that a start after a kill is quick. It lies where it can find sharp. */
export async function buildFaultyStudio() {
  const cache = join(appRoot, "node_modules", ".cache");
  mkdirSync(cache, { recursive: true });
  const outDir = mkdtempSync(join(cache, "faulty-studio-"));
  onTestFinished(() => rmSync(outDir, { recursive: true, force: true }));
  await build({
    ...{ configFile: false, logLevel: "error", publicDir: false, root: appRoot },
    ssr: { noExternal: true, external: ["sharp"] },
    build: {
      ...{ ssr: join(import.meta.dirname, "faulty-studio.ts"), target: "node20", outDir, minify: true },
      rolldownOptions: { output: { entryFileNames: "studio.mjs", chunkFileNames: "[hash].mjs" } },
    },
  });
  return join(outDir, "studio.mjs");
}

/** Starts the process again whenever it has died. */
export function studioProcess(program, home) {
  let child: ChildProcess | undefined;
  return {
    call: (request) =>
      new Promise((resolve, reject) => {
        child ??= fork(program, [home], { execArgv: [] });
        child.removeAllListeners("exit").once("message", resolve).send(request);
        child.once("exit", (code) => {
          child = undefined;
          // Spares the five seconds' wait. A dead lock is still there to be taken over.
          for (const name of readdirSync(home))
            if (name.endsWith(".lock")) utimesSync(join(home, name), 1, 1);
          if (request.fault?.kind === "kill") resolve({ isKilled: true });
          else reject(new Error(`The studio ended by itself, with code ${code}.`));
        });
      }),
    stop: () => child?.removeAllListeners("exit").kill(),
  };
}
