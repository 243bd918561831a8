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
  conflicts: Conflict[];
  /** Why it failed, and anything else to know, such as a field that did not read back as it was written. */
  notes: string[];
}
