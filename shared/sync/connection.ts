import { z } from "zod";
import type { Conflict } from "../merge/conflict.ts";
import { stored } from "../stored-schema.ts";

/** One install of an app. */
export const connection = stored({
  /** Made from the other three, so that connecting again finds the old links. */
  id: z.uuid(),
  app: z.string(),
  /** A folder, or the origin of an address. */
  place: z.string(),
  user: z.string().optional(),
  /** The app's version when it was connected, where it says. */
  version: z.string().optional(),
});
export type Connection = z.infer<typeof connection>;

/** A piece of ours that is installed in an app. */
export interface CompanionState {
  label: string;
  /** What it is for, in a sentence. */
  purpose: string;
  state: "absent" | "outdated" | "current";
  /** What the user has yet to do, such as reloading the app's page. */
  advice?: string;
}

/** An install that was found without being told where to look. `place` is ready for `connect`. */
export interface UsualPlace {
  app: string;
  place: string;
  /** Given where the install has several users. */
  user?: string;
}

export const SYNC_OUTCOMES = ["same", "sent", "received", "merged", "conflict", "missing", "failed"] as const;
export type SyncOutcome = (typeof SYNC_OUTCOMES)[number];

/** What a sync did, or would do, with one copy. With no `id`, the whole connection failed. */
export interface SyncResult {
  connection: string;
  id: string | null;
  /** The link, since a persona may have several variants in one app. */
  link?: string;
  name: string;
  outcome: SyncOutcome;
  /** A pull added it to the library. */
  isAdded?: true;
  /** The app cannot take our change yet, and a note says why. A later sync sends it. */
  isWaiting?: true;
  conflicts: Conflict[];
  /** Given when it is these lorebooks of the copy that are in conflict or missing, and not the copy itself. */
  lorebooks?: string[];
  /** What is missing is the variant that the copy was made from. */
  hasLostVariant?: true;
  /** Why it failed, and anything else to know, such as a field that did not read back as it was written. */
  notes: string[];
}
