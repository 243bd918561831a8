/** The journals on disk. Like connections, they belong to this machine and are in no backup. */
import { mkdir, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isEqual } from "es-toolkit";
import { type Journal, journal } from "../../../shared/sync/journal.ts";
import { ifMissing, mapFiles, writeJson } from "../../files/durable-files.ts";
import type { Library } from "../../library/library.ts";
import { readIfSound } from "../../library/stored-json.ts";
import { removeVersion } from "./change-versions.ts";

export const MOST_CHANGES = 100;
/** The time of the last sync is shown to the minute, so a sync every few seconds need not touch the disk. */
const SYNC_TIME_STEP_MS = 60_000;

export class Journals {
  readonly folder: string;
  readonly #library: Library;

  constructor(library: Library) {
    this.folder = join(library.home, "settings", "journals");
    this.#library = library;
  }

  async read(connection: string): Promise<Journal> {
    return (await readIfSound(this.#path(connection), journal.parse)) ?? { troubles: [], changes: [] };
  }

  /** `change` runs while nothing else changes the library. The changes that drop out take their versions along. */
  update(connection: string, change: (present: Journal) => Journal | Promise<Journal>): Promise<void> {
    return this.#library.gate.exclusively(async () => {
      const present = await this.read(connection);
      const next = await change(present);
      const changes = next.changes.slice(0, MOST_CHANGES);
      if (!isEqual(next, present)) await writeJson(this.#path(connection), { ...next, changes });
      const dropped = present.changes.filter(({ id }) => !changes.some((kept) => kept.id === id));
      await mapFiles(dropped, (each) => removeVersion(this.#library, each));
    });
  }

  /** Undefined until the connection's first whole sync. */
  async lastSync(connection: string): Promise<Date | undefined> {
    return (await stat(this.#path(connection, "synced")).catch(ifMissing))?.mtime;
  }

  async noteSync(connection: string): Promise<void> {
    const last = await this.lastSync(connection);
    if (last && Math.abs(Date.now() - last.getTime()) < SYNC_TIME_STEP_MS) return;
    await mkdir(this.folder, { recursive: true });
    await writeFile(this.#path(connection, "synced"), "\n");
  }

  async remove(connection: string): Promise<void> {
    const { changes } = await this.read(connection);
    await mapFiles(changes, (each) => removeVersion(this.#library, each));
    for (const ending of ["synced", "json"]) await rm(this.#path(connection, ending), { force: true });
  }

  #path(connection: string, ending = "json"): string {
    return join(this.folder, `${connection}.${ending}`);
  }
}
