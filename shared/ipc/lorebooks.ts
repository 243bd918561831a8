import { z } from "zod";
import type { Loss } from "../lenses/losses.ts";
import type { Version } from "../library/history.ts";
import { type LorebookDraft, type LorebookSummary, lorebookDraft, lorebookId } from "../lorebook/lorebook.ts";
import type { Lore } from "../lorebook/placed-lore.ts";
import type { Scan } from "../lorebook/scan-types.ts";
import { personaId } from "../persona/persona.ts";
import type { SavedExport, TargetChoice } from "../reports/export-plan.ts";
import { call } from "./declare.ts";
import type { Saved } from "./library.ts";

export interface ListedLorebook extends LorebookSummary {
  /** The personas on the shelf that link it, themselves or in a variant. */
  usedBy: { id: string; name: string }[];
  updatedAt: string;
}

export interface LoadedLorebook {
  id: string;
  draft: LorebookDraft;
  revision: string;
  trashed: boolean;
  /** The library, or this record, belongs to a newer release. */
  readOnly: boolean;
  createdAt: string;
  updatedAt: string;
}

/** Enough of a lorebook to draw its first screen, whatever its size. */
export interface LorebookGlance extends LorebookSummary {
  revision: string;
  trashed: boolean;
  /** The first entries, without their settings and with their texts cut short. */
  opening: LorebookDraft["entries"];
}

export interface LorebookHit {
  id: string;
  name: string;
  /** The entries that have every word, counting the lorebook's name. The first twenty of `total`. */
  entries: { id: string; title: string }[];
  total: number;
}

const one = z.object({ id: lorebookId });
const lorebookPatch = lorebookDraft.extend({ ids: z.array(z.string()).optional() });
export const patchedLorebook = one.extend({ patch: lorebookPatch, revision: z.string() });
const many = z.object({ ids: z.array(lorebookId) });
const linking = one.extend({ personas: z.array(personaId) });
const exporting = one.extend({ target: z.string() });

export const lorebookCalls = {
  /** By name. */
  "lorebook.list": call(z.object({ trashed: z.boolean() }).optional()).returns<ListedLorebook[]>(),
  "lorebook.search": call(z.object({ search: z.string() })).returns<LorebookHit[]>(),
  "lorebook.load": call(one).returns<LoadedLorebook>(),
  "lorebook.save": call(one.extend({ draft: lorebookDraft, revision: z.string() })).returns<Saved>(),
  /** Saves like `lorebook.save`. Null, with nothing saved, if the lorebook has moved on from `revision`. */
  "lorebook.patch": call(patchedLorebook).returns<Saved | null>(),
  /** Comes from the index, without a look at the entries. Null for one that cannot be read. */
  "lorebook.glance": call(one).returns<LorebookGlance | null>(),
  /** Returns the new lorebook's id. */
  "lorebook.create": call(z.object({ draft: lorebookDraft.optional() })).returns<string>(),
  "lorebook.duplicate": call(many).returns<string[]>(),
  /** Personas go on linking a lorebook in the trash, but it is not sent. */
  "lorebook.trash": call(many).returns<void>(),
  "lorebook.restore": call(many).returns<void>(),
  /** Deletes trashed lorebooks for good, and unlinks them. */
  "lorebook.purge": call(many).returns<void>(),
  "lorebook.history": call(one).returns<Version<LorebookDraft>[]>(),
  /** Keeps the saved lorebook as a version, ahead of a restore. */
  "lorebook.keep": call(one).returns<void>(),
  /** These two change stored personas. An editor changes its own draft, with `withLorebook` and `withoutLorebook`. */
  "lorebook.link": call(linking).returns<void>(),
  "lorebook.unlink": call(linking).returns<void>(),
  /** Which entries `messages`, oldest first, would fire in the lens's app. `draft` stands in for the saved lorebook. */
  "lorebook.test": call(
    one.extend({
      draft: lorebookDraft.optional(),
      messages: z.array(z.string()),
      lens: z.string().optional(),
    }),
  ).returns<Scan>(),
  /** What the lens's app sends of these lorebooks, when the persona says `message`. */
  "lorebook.preview": call(
    many.extend({
      lens: z.string(),
      style: z.string().optional(),
      message: z.string(),
      macros: z.record(z.string(), z.string()),
    }),
  ).returns<Lore>(),
  /** Asks for a lorebook file and imports it; null when the user cancels. */
  "lorebook.pick": call().returns<LorebookSummary | null>(),
  "lorebook.targets": call(one).returns<TargetChoice[]>(),
  /** A loss's `persona` is the lorebook's name. Only what is not simply kept is listed. */
  "lorebook.plan": call(exporting).returns<{ fileName: string; losses: Loss[] }>(),
  /** Asks where to save; null when the user cancels. */
  "lorebook.export": call(exporting).returns<SavedExport | null>(),
};

export interface LorebookEvents {
  /** These were added, saved, trashed or removed, by anything. Who uses one changes with `library.changed`. */
  "lorebooks.changed": { ids: string[] };
}
