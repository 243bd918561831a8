import { z } from "zod";
import { personaId } from "../persona/persona.ts";
import { stored } from "../stored-schema.ts";

const ofCopy = { persona: personaId, link: z.string() };

/** `added`: the persona came from the app. `made`: its copy was made there. */
const syncChange = stored({
  id: z.uuid(),
  ...ofCopy,
  kind: z.enum(["received", "sent", "added", "made"]),
  /** Given when the change is to one of the persona's lorebooks. */
  lorebook: z.uuid().optional(),
  /** The labels of the persona's parts that it touched. */
  parts: z.array(z.string()).optional(),
  at: z.iso.datetime(),
  isUndone: z.boolean().optional(),
});
export type SyncChange = z.infer<typeof syncChange>;

const trouble = stored({
  ...ofCopy,
  state: z.enum(["conflict", "missing", "failed", "waiting"]),
  /** As in a `SyncResult`. */
  lorebooks: z.array(z.uuid()).optional(),
  hasLostVariant: z.boolean().optional(),
});
export type Trouble = z.infer<typeof trouble>;

/** What syncs have done with one connection. It holds ids, times and labels, and not a word of any persona. */
export const journal = stored({
  /** Why the app could not be reached last time. */
  problem: stored({ message: z.string(), isSignedOut: z.boolean() }).optional(),
  /** The copies that the last sync left out of step. */
  troubles: z.array(trouble),
  /** Newest first. */
  changes: z.array(syncChange),
});
export type Journal = z.infer<typeof journal>;
