/** The one place where persona, board and chat become messages. Pure: equal input gives equal bytes. */

import { sortBy } from "es-toolkit";
import { expandMacros } from "../../shared/lenses/macros.ts";
import { DEFAULT_DEPTH, type Lens, lensFor } from "../../shared/lenses/platform-fields.ts";
import { spellOutPronouns } from "../../shared/lenses/pronoun-macros.ts";
import type { BoardDescription, Conversation, PromptMessage } from "../../shared/llm/chat.ts";
import {
  type Lore,
  type LoreSlot,
  loreText,
  NOTE_DEPTH,
  ROLES_AT_ONE_DEPTH,
} from "../../shared/lorebook/placed-lore.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { injectedText, isDetailPart, joinParagraphs } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft, Role } from "../../shared/persona/persona.ts";
import { formatPronounSet } from "../../shared/persona/pronouns.ts";
import { type BoardPicture, boardInWords, boardParts } from "./board-message.ts";

export interface RequestInput extends Conversation {
  persona: PersonaDraft;
  /** What one app sends for the persona. Without it, everything that is written for a model goes. */
  asSent?: { lens: Lens; text: string };
  /** The entries that this chat fires, each in its place. */
  lore?: Lore;
  pictures: readonly BoardPicture[];
  description?: BoardDescription;
  takesImages: boolean;
}

/** The system prompt, the board, changing context, then the history. Only lore and the last two vary between turns. */
export function buildRequest(input: RequestInput): PromptMessage[] {
  const { chatInjection } = input.persona.body;
  const stop = stopOf(input);
  const persona = personaBlock(input);
  const personaAt = (...stops: string[]): string | undefined => (stops.includes(stop) ? persona : undefined);
  const [main, character] = instructions(input);
  const placed = input.lore?.placed ?? [];
  const loreAt = (wanted: LoreSlot): string | undefined =>
    placed.find(({ slot }) => slot === wanted)?.expanded;

  const system = joinParagraphs(
    loreAt("before-main"),
    personaAt("world"),
    main,
    loreAt("after-main"),
    personaAt("prompt"),
    character,
    loreAt("after-character"),
    personaAt("character"),
    loreAt("before-examples"),
    loreAt("after-examples"),
    loreAt("before-chat"),
  );
  const context = joinParagraphs(withMacrosFilled(input.context ?? "", input), personaAt("scene"));
  const note = joinParagraphs(
    personaAt("author_note_top"),
    loreAt("note-top"),
    withMacrosFilled(input.note ?? "", input),
    loreAt("note-bottom"),
    personaAt("author_note_bottom"),
  );
  const injections: Injection[] = [
    { depth: NOTE_DEPTH, role: "system", content: note },
    {
      depth: chatInjection?.depth ?? DEFAULT_DEPTH,
      role: (stop === "in_chat" && chatInjection?.role) || "system",
      content: personaAt("depth", "in_chat") ?? "",
    },
    ...placed
      .filter(({ slot }) => slot === "depth")
      .map(({ depth = 0, role, expanded }) => ({ depth, role, content: expanded })),
  ];

  return [
    { role: "system", content: system },
    ...boardMessages(input),
    ...(context ? [{ role: "user", content: `[Context for this scene]\n${context}` } as const] : []),
    ...withInjections(input.history, injections),
  ];
}

/** For a prompt hook, which has one slot of text and decides the placement itself. */
export function buildPromptText(input: Omit<RequestInput, "takesImages">): string {
  return joinParagraphs(
    stopOf(input) === "none" ? undefined : personaBlock(input),
    loreText(input.lore),
    input.pictures.length > 0 ? boardInWords(input.description) : undefined,
  );
}

function stopOf({ persona, asSent }: Pick<RequestInput, "persona" | "asSent">): string {
  const { stops, defaultStop = "character", ignoresPlacement } = asSent?.lens ?? lensFor("full");
  const stop = stops.find(({ id }) => id === persona.body.chatInjection?.position);
  return stop && !ignoresPlacement ? stop.id : defaultStop;
}

export function namesOf({ persona, partner }: Pick<RequestInput, "persona" | "partner">): {
  user: string;
  char: string;
} {
  return { user: persona.body.name.trim() || "the persona", char: partner?.trim() || "the other character" };
}

function instructions(input: RequestInput): [main: string, character: string] {
  const { user, char } = namesOf(input);
  const [model, human] = input.playedBy === "model" ? [user, char] : [char, user];
  return [
    `This is a roleplay. The user plays ${human}; never speak, act or decide for them.`,
    `You play ${model}. Stay in character, and keep each reply to a few short paragraphs.`,
  ];
}

function labelled(facts: Record<string, string | undefined>): string[] {
  return Object.entries(facts)
    .filter(([, value]) => isFilled(value))
    .map(([label, value]) => `${label}: ${value}`);
}

export function identityFacts({ body }: PersonaDraft): string[] {
  const { pronouns, pronounSet, age, height } = body.identity ?? {};
  return labelled({
    Pronouns: pronouns ?? (pronounSet && formatPronounSet(pronounSet)),
    Age: age,
    Height: height,
  });
}

/** `brief` and `tagline` are for people, and are left out. */
function personaBlock(input: Pick<RequestInput, "persona" | "partner" | "asSent">): string {
  if (input.asSent) return expandMacros(input.asSent.text, input.asSent.lens.macros, namesOf(input));
  const { body } = input.persona;
  const facts = [
    ...labelled({ Persona: body.name }),
    ...identityFacts(input.persona),
    ...labelled({ Traits: body.traits?.join(", ") }),
  ];
  const text = joinParagraphs(
    body.chatInjection?.wrapper,
    facts.join("\n"),
    injectedText(input.persona, isDetailPart),
  );
  return withMacrosFilled(text, input);
}

export function withMacrosFilled(text: string, input: Pick<RequestInput, "persona" | "partner">): string {
  return expandMacros(spellOutPronouns(text, input.persona.body), lensFor("full").macros, namesOf(input));
}

function boardMessages({ pictures, description, takesImages }: RequestInput): PromptMessage[] {
  if (pictures.length === 0) return [];
  return [
    {
      role: "user",
      content: takesImages ? boardParts(pictures) : [{ type: "text", text: boardInWords(description) }],
    },
  ];
}

interface Injection {
  /** How many turns follow it. */
  depth: number;
  role: Role;
  content: string;
}

function withInjections(history: Conversation["history"], injections: Injection[]): PromptMessage[] {
  const turns = history.filter(({ content }) => isFilled(content));
  const indexOf = (depth: number): number => Math.max(0, turns.length - Math.max(0, Math.trunc(depth)));
  // In a short chat several depths come to its start, and the deepest is still first.
  const ordered = sortBy(injections, [({ depth }) => -depth, ({ role }) => ROLES_AT_ONE_DEPTH.indexOf(role)]);
  const injectedAt = (index: number): PromptMessage[] =>
    ordered
      .filter(({ depth, content }) => content && indexOf(depth) === index)
      .map(({ role, content }) => ({ role, content }));
  return [...turns.flatMap((turn, index) => [...injectedAt(index), turn]), ...injectedAt(turns.length)];
}
