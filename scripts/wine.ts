/** Runs the built command line on Windows' own Node, under Wine: `wine.ts [FILTER or FLAG]...`. */
import { ensureWindowsTools } from "./runtime/windows-tools.ts";
import { buildAll, runPlaywright } from "./set-up.ts";
import { ensureSystemPackages, NEEDS } from "./system-packages.ts";

ensureWindowsTools();
ensureSystemPackages({ ...NEEDS.wine, ...NEEDS.virtualDisplay });
await buildAll();
runPlaywright([...process.argv.slice(2), "--project=wine"]);
