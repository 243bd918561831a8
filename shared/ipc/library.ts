import { z } from "zod";
import type { BoardChoices } from "../board/choices.ts";
import type { Version } from "../library/history.ts";
import {
  type Filed,
  type LibraryOverview,
  organisation,
  type ShelfPage,
  type ShelfPreferences,
  shelfPreferences,
  shelfQuery,
} from "../library/shelf.ts";
import { type PersonaDraft, personaDraft, personaId } from "../persona/persona.ts";
import { call } from "./declare.ts";

export interface LoadedPersona {
  id: string;
  draft: PersonaDraft;
  /** A hash of the draft alone, so filing a persona never conflicts with editing it. */
  revision: string;
  /** The file it was imported from. */
  source?: { format: string; fileName: string };
  tags: string[];
  folder?: string;
  favourite: boolean;
  imagesDir?: string;
  boardChoices?: BoardChoices;
  /** The persona that it was duplicated or set aside from. */
  copiedFrom?: string;
  trashed: boolean;
  /** The library, or this record, belongs to a newer release. */
  readOnly: boolean;
  createdAt: string;
  updatedAt: string;
}

export interface Saved {
  revision: string;
  /** The persona had been changed elsewhere meanwhile; that version is now this separate persona. */
  conflictCopy?: string;
}

const one = z.object({ id: personaId });
const edit = one.extend({ draft: personaDraft, revision: z.string() });
const many = z.object({ ids: z.array(personaId) });

export const libraryCalls = {
  "persona.load": call(one).returns<LoadedPersona>(),
  "persona.save": call(edit).returns<Saved>(),
  /** Null, with nothing saved, if the persona has moved on from `revision`. */
  "persona.saveIfCurrent": call(edit).returns<Saved | null>(),
  /** Returns the new persona's id. */
  "persona.create": call(
    z.object({
      draft: personaDraft.optional(),
      tags: z.array(z.string()).optional(),
      folder: z.string().optional(),
      favourite: z.boolean().optional(),
    }),
  ).returns<string>(),
  "persona.duplicate": call(many).returns<string[]>(),
  "persona.organise": call(many.extend({ changes: organisation })).returns<void>(),
  "persona.commonTags": call(many).returns<string[]>(),
  "persona.trash": call(many).returns<void>(),
  "persona.restore": call(many).returns<void>(),
  /** Deletes trashed personas for good. Returns the files that still hold their text, for another's sake. */
  "persona.purge": call(many).returns<string[]>(),
  /** Puts the persona at the head of the recent ones. */
  "persona.opened": call(one).returns<void>(),
  "library.overview": call().returns<LibraryOverview>(),
  /** Shows the library's folder, or one of its damaged records or conflict copies, in the file manager. */
  "library.reveal": call(z.object({ damagedFile: z.string().optional() })).returns<void>(),
  /** How the shelf was left. */
  "shelf.start": call().returns<{ preferences: ShelfPreferences; lastOpened?: string }>(),
  "shelf.remember": call(shelfPreferences).returns<void>(),
  "shelf.page": call(
    z.object({ query: shelfQuery, offset: z.int().min(0), limit: z.int().min(1).max(500) }),
  ).returns<ShelfPage>(),
  /** Every match in order, for selecting more than is on screen. */
  "shelf.ids": call(shelfQuery).returns<string[]>(),
  /** Leaves out personas that are gone. */
  "shelf.filing": call(many).returns<Filed[]>(),
  "history.list": call(one).returns<Version[]>(),
  /** Keeps the saved text as a version, ahead of a restore. */
  "history.keep": call(one).returns<void>(),
};

export interface LibraryEvents {
  /** These personas were added, saved, filed, trashed or removed, by this window or by anything else. */
  "library.changed": { ids: string[] };
}
