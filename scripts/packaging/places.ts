import { join } from "node:path";
import { appRoot } from "../../electron/resources.ts";

export const OUT = join(appRoot, "out");

/** What is made for the packagers before they run. */
export const INPUTS = {
  icons: join(OUT, "inputs", "icons"),
  notices: join(OUT, "inputs", "THIRD-PARTY-NOTICES.md"),
  node: join(OUT, "inputs", "node"),
  runtime: join(OUT, "inputs", "runtime"),
};

/** Forge's output for this system. */
export const PACKAGE = join(OUT, `Persona Studio-${process.platform}-${process.arch}`);
