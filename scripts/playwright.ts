/** Sets up, builds, and runs one Playwright project: `playwright.ts PROJECT [FILTER or FLAG]...`. */
import { buildAll, runPlaywright, setUp } from "./set-up.ts";
import { NEEDS } from "./system-packages.ts";

const [project, ...args] = process.argv.slice(2);
const extra =
  project === "screenshots" || project === "installed" || project === "bench" ? NEEDS[project] : {};
setUp({ ...NEEDS.tests, ...extra });
await buildAll();
runPlaywright([...args, `--project=${project}`]);
