import { randomUUID } from "node:crypto";
import { rmSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import filenamify from "filenamify";
import type { Grant } from "../../shared/ipc/declare.ts";
import { StudioError } from "../../shared/studio-error.ts";

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // Whoever reads the path reports the cause, for that file alone.
    return false;
  }
}

/** The paths that the user has dropped, picked or opened. The page knows them by token only. */
export class Grants {
  readonly #paths = new Map<string, string>();
  readonly #spool: string;

  /** `spool` is a folder of our own for pasted files, which have no path yet. */
  constructor(spool: string) {
    this.#spool = spool;
  }

  add(path: string): Grant {
    const token = randomUUID();
    this.#paths.set(token, path);
    return { token, name: basename(path), kind: isFolder(path) ? "folder" : "file" };
  }

  async addBytes(name: string, bytes: Uint8Array): Promise<Grant> {
    const folder = join(this.#spool, randomUUID());
    const path = join(folder, filenamify(name || "Pasted file", { replacement: "_" }));
    await mkdir(folder, { recursive: true });
    await writeFile(path, bytes);
    return this.add(path);
  }

  pathOf(token: string): string {
    const path = this.#paths.get(token);
    if (path) return path;
    throw new StudioError("unknown-grant", "That file is no longer available. Drop or choose it again.");
  }

  clearSpool(): void {
    rmSync(this.#spool, { recursive: true, force: true });
  }
}
