import { z } from "zod";
import { place } from "../persona/link.ts";
import { blobHash, stored } from "../stored-schema.ts";
import { lorebookDraft, lorebookId } from "./lorebook.ts";

/** Says that a copy of the lorebook lives somewhere. Its base is a file, as a draft in each link would be too large. */
const lorebookLink = stored({
  id: z.string(),
  /** What the copy is called. A World Info file does not say so itself. */
  name: z.string(),
  place: place.optional(),
  /** The copy's path within an install. */
  key: z.string().optional(),
  /** The app's own id for the copy, after the platform's. */
  identity: z.string().optional(),
  /** The copy as it was when the two last agreed. */
  blob: blobHash,
  /** Our id for each entry of that file, where they are not the file's own. Null is another lorebook's entry. */
  entryIds: z.array(z.string().nullable()).optional(),
  /** The file came in, and is given back with the edits spliced into it. Otherwise we wrote it. */
  isEscrow: z.boolean().optional(),
  /** The copy is several lorebooks joined. Entries that are added there belong to the first. */
  joined: z.enum(["first", "later"]).optional(),
  /** The lorebook's revision when a connection last had all of it. */
  synced: z.string().optional(),
  /** The hashes of the bases before this one, newest first. */
  earlier: z.array(z.string()).optional(),
  /** The copy is no longer this lorebook's. The link stays for its escrow alone. */
  unlinked: z.boolean().optional(),
  agreedAt: z.iso.datetime(),
});
export type LorebookLink = z.infer<typeof lorebookLink>;

export const lorebookRecord = lorebookDraft.extend({
  schemaVersion: z.string(),
  kind: z.literal("lorebook"),
  id: lorebookId,
  links: z.array(lorebookLink).optional(),
  /** Set while the entries, this many, are only in the escrow. They are read from there when the lorebook is opened. */
  unread: z.int().optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type LorebookRecord = z.infer<typeof lorebookRecord>;
