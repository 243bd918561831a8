import type { z } from "zod";
import type { VersionReason } from "../../shared/library/history.ts";

export interface Stamped {
  id: string;
  updatedAt: string;
}

export interface StoredVersion<Draft> {
  savedAt: string;
  reason: VersionReason;
  draft: Draft;
}

/** All that sets one kind of record apart. Saving, history and the trash are the same code for every kind. */
export interface RecordKind<Stored extends Draft & Stamped, Draft> {
  noun: string;
  /** The command that shows the ids. */
  listCommand: string;
  /** Within the library's folder. */
  folders: Record<"personas" | "trash" | "history", string>;
  schema: z.ZodType<Stored>;
  /** These two take any format that there has been, and throw zod's errors. */
  recordFrom(json: unknown): Stored;
  versionFrom(json: unknown): StoredVersion<Draft>;
  nameOf(draft: Draft): string;
  draftOf(holder: Draft): Draft;
  revisionOf(draft: Draft): string;
  withDraft(record: Stored, draft: Draft): Stored;
  /** A record of its own, for what a save would write over unseen. */
  conflictCopyOf(record: Stored): Stored;
  /** The source files that a version names, so that deleting for good can still find them. */
  escrowsOf(record: Stored): object[];
  isBlank(draft: Draft): boolean;
  /** Whether `next` takes away something that is worth a version, however little text it is. */
  losesPart(draft: Draft, next: Draft): boolean;
}
