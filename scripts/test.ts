import { buildAll, run, runContractInSillyTavern, runPlaywright, setUp } from "./set-up.ts";
import { NEEDS } from "./system-packages.ts";

setUp(NEEDS.tests);
// Unit tests need the build too: they start the command line and the workers.
await buildAll();
run(process.execPath, ["node_modules/vitest/vitest.mjs", "run"]);
runPlaywright(["--project=journeys"]);
runContractInSillyTavern();
