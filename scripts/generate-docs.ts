import { writeFileSync } from "node:fs";
import { GENERATED_PAGES } from "./docs/pages.ts";

for (const { path, render } of GENERATED_PAGES) writeFileSync(path, await render());
