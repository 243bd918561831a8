import { chmodSync, rmSync } from "node:fs";
import { build } from "vite";
import { builtPath } from "../electron/resources.ts";
import { bundles } from "./bundles.ts";

rmSync(builtPath(""), { recursive: true, force: true });
await Promise.all(Object.values(bundles).map((bundle) => build(bundle)));
chmodSync(builtPath("cli.js"), 0o755);
