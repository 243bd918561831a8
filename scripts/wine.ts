/** Runs the built command line on Windows' own Node, under Wine: `wine.ts [FILTER or FLAG]...`. */
import { ensureWindowsTools } from "./runtime/windows-tools.ts";
import { buildAll, run } from "./set-up.ts";
import { ensureSystemPackages, NEEDS } from "./system-packages.ts";

ensureWindowsTools();
ensureSystemPackages(NEEDS.wine);
await buildAll();
run(process.execPath, ["node_modules/playwright/cli.js", "test", ...process.argv.slice(2), "--project=wine"]);
