/** Rebuilds on change. The page reloads itself; a change on the Node side restarts the app. */
import type { ChildProcess } from "node:child_process";
import { build, type Rolldown } from "vite";
import { launchStudio, requireDisplay } from "../electron/cli/window/launch.ts";
import { bundles } from "./bundles.ts";
import { setUp } from "./set-up.ts";

requireDisplay({ window: "npm run dev", commandLine: "npm run build && node dist/cli.js --help" });
const runtime = setUp();
process.env.NODE_ENV = "development";
process.env.PERSONA_STUDIO_RELOAD = "1";

const unbuilt = new Set(Object.keys(bundles));
let studio: ChildProcess | undefined;
let isRestarting = false;

function start(): void {
  isRestarting = false;
  studio = launchStudio(runtime, process.argv.slice(2));
  studio.once("exit", (code) => (isRestarting ? start() : process.exit(code ?? 1)));
}

function onBuilt(name: string): void {
  unbuilt.delete(name);
  if (unbuilt.size > 0) return;
  if (!studio) start();
  else if (name !== "renderer" && !isRestarting) isRestarting = studio.kill();
}

for (const [name, bundle] of Object.entries(bundles)) {
  const options = { ...bundle.build, watch: {}, minify: false, sourcemap: true };
  const watcher = (await build({
    ...bundle,
    mode: "development",
    build: options,
  })) as Rolldown.RolldownWatcher;
  watcher.on("event", ({ code }) => {
    if (code === "BUNDLE_END") onBuilt(name);
  });
}
