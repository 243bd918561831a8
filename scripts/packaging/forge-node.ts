import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { toolCache } from "../../electron/cli/window/electron-runtime.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { canUseConda } from "../runtime/conda-runtime.ts";

/** A Node that Forge accepts, 22.13 or later: this one, or else one from conda-forge. */
export function forgeNode(): string {
  if (process.versions.node.localeCompare("22.13", "en", { numeric: true }) >= 0) return process.execPath;
  const prefix = join(toolCache, "node-24");
  const node = join(prefix, "bin", "node");
  if (existsSync(node)) return node;
  if (!canUseConda()) {
    throw new StudioError(
      "old-node",
      `Packaging needs Node 22.13 or later; this is ${process.versions.node}.`,
    );
  }
  console.error("Forge needs a newer Node; taking Node 24 from conda-forge…");
  execFileSync("micromamba", ["create", "--yes", "--prefix", prefix, "-c", "conda-forge", "nodejs=24"]);
  return node;
}
