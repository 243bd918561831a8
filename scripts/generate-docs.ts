import { writeFileSync } from "node:fs";
import { FORMATS_PATH, formatsPage } from "./docs/formats-page.ts";

writeFileSync(FORMATS_PATH, await formatsPage());
