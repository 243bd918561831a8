import { join } from "node:path";
import { appRoot } from "../../electron/resources.ts";
import { fieldsPage } from "./fields-page.ts";
import { formatsPage } from "./formats-page.ts";

export const GENERATED_PAGES = [
  { path: join(appRoot, "docs", "fields.md"), render: fieldsPage },
  { path: join(appRoot, "docs", "formats.md"), render: formatsPage },
];
