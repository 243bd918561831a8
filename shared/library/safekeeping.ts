/** What backing up, restoring and checking the library have to tell. */
import type { DamagedRecord } from "./shelf.ts";

export const DAILY_BACKUPS_KEPT = 7;

export interface BackupReport {
  file: string;
  /** On the shelf, and sound. */
  personas: number;
  trashed: number;
  /** Files of the library that a restore of this backup cannot bring back whole. */
  damaged: DamagedRecord[];
}

export interface RestoreReport {
  /** Personas that are back on the shelf. */
  added: number;
  /** Personas that are back in the trash. */
  trashed: number;
  /** Personas whose text differed from the backup. What they said before is in their history. */
  reverted: number;
  /** Personas whose text stayed. They may be among the next three. */
  unchanged: number;
  /** Personas that got back tags, a folder, a star or a board. */
  refiled: number;
  /** Personas that stay in the folder that they were moved to since. */
  keptFolder: number;
  /** Personas that got back a link to a copy. */
  relinked: number;
  lorebooks: number;
  /** Portraits and source files of the library's own personas that were missing or damaged. */
  healed: number;
  /** Every other file that was put back: versions, pictures, descriptions. */
  files: number;
  /** Files whose name this disk refuses, or that another file has. */
  renamed: { file: string; to: string }[];
  /** Files of the backup that could not be used, or that it lacks. */
  damaged: DamagedRecord[];
}

export type RestoreCount = Exclude<keyof RestoreReport, "renamed" | "damaged">;

export function emptyRestoreReport(): RestoreReport {
  const personas = {
    added: 0,
    trashed: 0,
    reverted: 0,
    unchanged: 0,
    refiled: 0,
    keptFolder: 0,
    relinked: 0,
  };
  return { ...personas, lorebooks: 0, healed: 0, files: 0, renamed: [], damaged: [] };
}

export interface CheckReport {
  personas: number;
  trashed: number;
  /** How many were read. */
  files: number;
  damaged: DamagedRecord[];
  conflictCopies: string[];
  /** The backup whose restore was cut short. */
  unfinishedRestore: string | null;
}

export interface DailyBackup {
  /** Null while it is off. */
  folder: string | null;
  /** The days of the backups there, as YYYY-MM-DD, oldest first. */
  days: string[];
  /** What went wrong with the last one, in whole sentences. */
  problem: string | null;
}

export type ConflictCopy = { file: string } & (
  | { name: string; updatedAt: string; isSame: boolean; canMerge: boolean; error?: undefined }
  | { error: string }
);

export interface AdoptedCopy {
  /** The persona that has the copy's text. */
  id: string;
  /** The persona on the shelf that it can be merged with. */
  conflictsWith?: string;
}
