import { chmodSync, rmSync } from "node:fs";
import { build } from "vite";
import { builtPath } from "../electron/resources.ts";
import { bundles } from "./bundles.ts";
import { writeBundledLicences } from "./packaging/bundled-licences.ts";

rmSync(builtPath(""), { recursive: true, force: true });
await Promise.all(Object.values(bundles).map((bundle) => build(bundle)));
writeBundledLicences();
chmodSync(builtPath("cli.js"), 0o755);
