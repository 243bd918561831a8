import { launchStudio, requireDisplay } from "../electron/cli/window/launch.ts";
import { buildAll, setUp } from "./set-up.ts";

// Built first, so that the command line which the message names is there.
await buildAll();
requireDisplay({ window: "npm start", commandLine: "node dist/cli.js --help" });
const runtime = setUp();
// npm moves to the package's folder, but paths after `--` are relative to where it was typed.
process.chdir(process.env.INIT_CWD ?? ".");
launchStudio(runtime, process.argv.slice(2)).on("exit", (code) => process.exit(code ?? 1));
