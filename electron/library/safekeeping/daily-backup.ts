/** One backup a day into a folder of the user's choice, with the last few kept. */
import { randomBytes } from "node:crypto";
import { mkdir, readdir, rm } from "node:fs/promises";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { z } from "zod";
import {
  type BackupReport,
  DAILY_BACKUPS_KEPT,
  type DailyBackup,
} from "../../../shared/library/safekeeping.ts";
import { messageOf, StudioError } from "../../../shared/studio-error.ts";
import { namesIn } from "../../files/durable-files.ts";
import { type Settings, settingsFile } from "../../files/settings.ts";
import type { Library } from "../library.ts";

const schema = z.object({
  folder: z.string().optional(),
  /** In each file's name, so that two libraries with one folder never remove each other's backups. */
  mark: z
    .string()
    .regex(/^[0-9a-f]+$/)
    .optional(),
  /** The newest backup in which nothing was damaged. It is never removed: it is what can mend the library. */
  lastSound: z.string().optional(),
});

const nameFor = (day: string, mark = ""): string => `Persona Studio daily ${day} ${mark}.zip`;
const dayIn = (name: string): string => /\d{4}-\d\d-\d\d/.exec(name)?.[0] ?? "";
const today = (): string => new Date(Date.now()).toLocaleDateString("sv");

/** Oldest first. */
const ownAmong = (names: string[], mark?: string): string[] =>
  names.filter((name) => name === nameFor(dayIn(name), mark)).sort();

export class DailyBackups {
  readonly #library: Library;
  readonly #settings: Settings<z.infer<typeof schema>>;
  #problem: string | undefined;

  constructor(library: Library) {
    this.#library = library;
    this.#settings = settingsFile(library.home, "backup", schema);
  }

  async status(): Promise<DailyBackup> {
    const { folder, mark } = await this.#settings.read();
    const names = folder ? ownAmong(await namesIn(folder).catch(() => []), mark) : [];
    return { folder: folder ?? null, days: names.map(dayIn), problem: this.#problem ?? null };
  }

  /** `null` turns it off. Backups that were made stay where they are. */
  async choose(chosen: string | null): Promise<void> {
    const folder = chosen === null ? undefined : resolve(chosen);
    if (folder) {
      const within = relative(this.#library.home, folder);
      if (!isAbsolute(within) && within.split(sep)[0] !== "..")
        throw new StudioError(
          "refused",
          "Choose a folder outside the library, so that a backup outlasts it.",
        );
      await mkdir(folder, { recursive: true });
    }
    const settings = await this.#settings.read();
    await this.#settings.write({ mark: randomBytes(3).toString("hex"), ...settings, folder });
    this.#problem = undefined;
  }

  /**
   * With `again`, also when today's had a problem. An empty library is never backed up: that would push out the
   * backups that can bring it back.
   */
  async isDue(again: boolean): Promise<boolean> {
    const { folder, days, problem } = await this.status();
    if (!folder || (days.includes(today()) && !(again && problem))) return false;
    const { total, trashed } = await this.#library.overview();
    return total + trashed > 0;
  }

  async make(): Promise<BackupReport | undefined> {
    const settings = await this.#settings.read();
    const { folder, mark } = settings;
    if (!folder) return undefined;
    try {
      // A folder that is gone is a disk that is not plugged in. Making it again would fill the wrong one.
      const earlier = ownAmong(await readdir(folder), mark);
      const name = nameFor(today(), mark);
      const report = await (await import("./backup.ts")).backUp(this.#library, join(folder, name));
      const lastSound = report.damaged.length ? settings.lastSound : name;
      await this.#settings.write({ ...(await this.#settings.read()), lastSound });
      for (const old of earlier.filter((each) => each !== name).slice(0, 1 - DAILY_BACKUPS_KEPT))
        if (old !== lastSound) await rm(join(folder, old), { force: true });
      this.#problem = report.damaged.length
        ? "The daily backup was made, but the library has damaged files. Check the library."
        : undefined;
      return report;
    } catch (error) {
      this.#problem = `The daily backup failed. ${messageOf(error)}`;
      throw error;
    }
  }
}
