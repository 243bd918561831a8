/** The lore that a chat fires for a persona. */
import { readLorebook } from "../../codecs/lorebook/read.ts";
import { heldBy, type LoreApp, loreAppOf, loreIn, type Scene } from "../../codecs/preview/lore.ts";
import type { FoundLorebook } from "../../codecs/read/found.ts";
import { asTurns } from "../../shared/llm/chat.ts";
import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";
import { linkedLorebooks } from "../../shared/lorebook/lorebook-refs.ts";
import { type Lore, macroValuesOf } from "../../shared/lorebook/placed-lore.ts";
import { scanLorebooks } from "../../shared/lorebook/scan.ts";
import type { ChatLine, Scan, ScannedBook } from "../../shared/lorebook/scan-types.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { patternRunner } from "./run-patterns.ts";

interface Asked extends Scene {
  /** The ids of the linked lorebooks. */
  books: string[];
  lens?: string;
}

const OUT_OF_REACH: Lore = { placed: [], near: [], notes: ["Lorebook entries do not reach this app."] };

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

export async function personaLore(library: Library, { books, lens, ...scene }: Asked): Promise<Lore> {
  const app = loreAppOf(lens);
  if (!app) return OUT_OF_REACH;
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
  const lore = loreIn(app, sound, { ...scene, runPatterns: patternRunner() });
  return { ...lore, notes: [...loaded.filter((book) => typeof book === "string"), ...lore.notes] };
}

/** For a persona that is read straight from a file, with the lorebooks that came with it. */
export function looseLore(
  draft: PersonaDraft,
  files: FoundLorebook[],
  { lens, style, messages }: { lens: string; style?: string; messages: string[] },
): Lore | undefined {
  const linked = linkedLorebooks(draft).flatMap((id) => {
    const file = files.find((each) => each.id === id);
    return file ? { id, draft: readLorebook(file).draft } : [];
  });
  if (!linked.length) return undefined;
  const app = loreAppOf(lens);
  if (!app) return OUT_OF_REACH;
  const values = macroValuesOf(draft.body);
  const chat = asTurns(messages).map(({ role, content }) => ({
    name: role === "user" ? values.user : undefined,
    text: content,
  }));
  const books = linked.map(({ id, draft }) => ({ id, draft: heldBy(app, draft) }));
  return loreIn(app, books, { chat, values, style, runPatterns: patternRunner() });
}

/** One lorebook by itself, as that app would hold and scan it. */
export function scanAs(
  lens: string,
  { id, draft }: { id: string; draft: LorebookDraft },
  chat: ChatLine[],
): Scan {
  const app = loreAppOf(lens);
  if (!app) throw new StudioError("invalid-input", `Lorebook entries do not reach “${lens}”.`);
  const options = { runPatterns: patternRunner(), rules: app.rules.scan };
  return scanLorebooks([{ id, draft: heldBy(app, draft) }], chat, options);
}
