import { partition } from "es-toolkit";
import { launchStudio, requireDisplay } from "../electron/cli/window/launch.ts";
import { buildAll, setUp } from "./set-up.ts";

// npm runs this through a shell, which outlives an npm that is killed. The script passes that shell's `$PPID`,
// which is npm. On Windows that is no process's number, but the shell ends with npm.
const [[npm], args] = partition(process.argv.slice(2), (arg) => arg.startsWith("--npm="));
const starters = [process.ppid, ...(npm && process.platform !== "win32" ? [Number(npm.split("=")[1])] : [])];

// Built first, so that the command line which the message names is there.
await buildAll();
requireDisplay({ window: "npm start", commandLine: "node dist/cli.js --help" });
const runtime = setUp();
// npm moves to the package's folder, but paths after `--` are relative to where it was typed.
process.chdir(process.env.INIT_CWD ?? ".");
launchStudio(runtime, args, starters).on("exit", (code) => process.exit(code ?? 1));
