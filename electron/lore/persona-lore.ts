/** The lore that a chat fires for a persona of the library. */
import { heldBy, type LoreApp, loreAppOf, loreIn } from "../../codecs/preview/lore.ts";
import type { MacroValues } from "../../shared/lenses/macros.ts";
import type { Lore } from "../../shared/lorebook/placed-lore.ts";
import type { ChatLine, ScannedBook } from "../../shared/lorebook/scan-types.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { patternRunner } from "./run-patterns.ts";

interface Asked {
  /** The ids of the linked lorebooks. */
  books: string[];
  lens?: string;
  chat: ChatLine[];
  values: MacroValues;
}

/** The preview asks at each pause in typing, so the lorebooks of the last scan are kept while their files stay the same. */
let recent = new Map<string, Promise<ScannedBook | string>>();

/** A lorebook that cannot be sent gives the reason, and costs only itself. */
async function load({ lorebooks }: Library, id: string, app: LoreApp): Promise<ScannedBook | string> {
  try {
    const { draft, trashed } = await lorebooks.load(id);
    return trashed
      ? `“${draft.name}” is in the trash, so it is not sent.`
      : { id, draft: heldBy(app, draft) };
  } catch (error) {
    return `A linked lorebook is left out. ${messageOf(error)}`;
  }
}

export async function personaLore(library: Library, { books, lens, chat, values }: Asked): Promise<Lore> {
  const app = loreAppOf(lens);
  if (!app) return { placed: [], near: [], notes: ["Lorebook entries do not reach this app."] };
  const { index } = library.lorebooks;
  await index.rescan();
  const held = new Map(
    books.map((id) => {
      const { stamp, place } = index.entries.get(id) ?? {};
      const key = [id, place, stamp, app.lens.id].join(" ");
      return [key, recent.get(key) ?? load(library, id, app)];
    }),
  );
  recent = held;
  const loaded = await Promise.all(held.values());
  const sound = loaded.filter((book) => typeof book !== "string");
  const lore = loreIn(app, sound, { chat, values, runPatterns: patternRunner() });
  return { ...lore, notes: [...loaded.filter((book) => typeof book === "string"), ...lore.notes] };
}
