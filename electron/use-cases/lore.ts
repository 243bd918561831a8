import { lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import type { Conversation } from "../../shared/llm/chat.ts";
import { lorebookHints } from "../../shared/lorebook/hints.ts";
import { linkedLorebooks } from "../../shared/lorebook/lorebook-refs.ts";
import type { Lore } from "../../shared/lorebook/placed-lore.ts";
import { scanLorebooks } from "../../shared/lorebook/scan.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { pronounFormsOf } from "../../shared/persona/pronouns.ts";
import { namesOf } from "../llm/build-request.ts";
import { patternRunner } from "../lore/run-patterns.ts";
import { defineUseCase, type Studio } from "./use-case.ts";

/** It brings the codecs, which a persona without lorebooks does not need. */
const inApps = (): Promise<typeof import("../lore/persona-lore.ts")> => import("../lore/persona-lore.ts");

export const testLorebook = defineUseCase(
  lorebookCalls["lorebook.test"].input,
  async ({ library }, { id, draft, messages, lens }) => {
    const book = { id, draft: draft ?? (await library.lorebooks.get(id)) };
    const chat = messages.map((text) => ({ text }));
    return lens === undefined
      ? scanLorebooks([book], chat, { runPatterns: patternRunner() })
      : (await inApps()).scanAs(lens, book, chat);
  },
);

/** A test of the saved lorebook, with its hints. */
export const checkLorebook = defineUseCase(
  lorebookCalls["lorebook.test"].input.omit({ draft: true }),
  async (studio, asked) => {
    const draft = await studio.library.lorebooks.get(asked.id);
    return { ...(await testLorebook(studio, { ...asked, draft })), hints: lorebookHints(draft) };
  },
);

export const previewLore = defineUseCase(
  lorebookCalls["lorebook.preview"].input,
  async ({ library }, { ids, lens, style, message, macros }) => {
    const chat = message.trim() ? [{ name: macros.user, text: message }] : [];
    return (await inApps()).personaLore(library, { books: ids, lens, style, chat, values: macros });
  },
);

export async function loreInChat(
  { library }: Studio,
  { draft: persona, lens, style }: { draft: PersonaDraft; lens?: string; style?: string },
  { history, playedBy, partner }: Conversation,
): Promise<Lore | undefined> {
  const books = linkedLorebooks(persona);
  if (!books.length) return undefined;
  // The stand-ins for missing names are not searched: their words would fire entries.
  const [human, model] = playedBy === "user" ? [persona.body.name, partner] : [partner, persona.body.name];
  const chat = history
    .filter(({ content }) => content.trim())
    .map(({ role, content }) => ({ name: (role === "user" ? human : model)?.trim(), text: content }));
  const values = { ...namesOf({ persona, partner }), ...pronounFormsOf(persona.body) };
  return (await inApps()).personaLore(library, { books, lens, style, chat, values });
}
