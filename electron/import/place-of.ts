import { realpath, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Scanned } from "../../codecs/read/scan.ts";
import type { CopyPlace } from "../../shared/persona/link.ts";
import { pathOf } from "./scan-paths.ts";

/** Where a scanned file's personas live: the file, the zip that holds it, or the install that it belongs to. */
export async function placeOf({ trail, archiveDepth, format }: Scanned): Promise<CopyPlace> {
  const path = resolve(pathOf(trail.slice(0, archiveDepth)));
  if (!format?.isInstall || archiveDepth) return { kind: "file", path };
  const real = await realpath(path);
  return { kind: "install", path: (await stat(real)).isFile() ? dirname(real) : real };
}
