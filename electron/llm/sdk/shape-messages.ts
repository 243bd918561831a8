/** Puts messages into the one order that the strictest chat templates take. */
import type { FilePart, ModelMessage, TextPart } from "ai";
import { takeWhile } from "es-toolkit";
import type { PromptMessage } from "../../../shared/llm/chat.ts";
import { PROVIDERS, type ServerChoice } from "../../../shared/llm/providers.ts";

type Part = TextPart | FilePart;

interface Turn {
  role: PromptMessage["role"];
  parts: Part[];
}

/** Shows where the board, the scene or a note ends, and the user's own words begin. */
const DIVIDER = "---\n\n";
const OPENING = "[The conversation begins.]";
const PROMPTING = "[Continue.]";
/** Anthropic caches a prefix only up to a marked block. */
const CACHE_MARK = { anthropic: { cacheControl: { type: "ephemeral" } } };

const said = (role: Turn["role"], text: string): Turn => ({ role, parts: [{ type: "text", text }] });
const textOf = ({ parts }: Turn): string =>
  parts.map((part) => (part.type === "text" ? part.text : "")).join("");

/**
 * One system message at most, then user and assistant by turns, with the user first and last. No text is lost or moved.
 * Without `systemRole`, the system's text opens the user's first turn.
 */
export function shapeMessages(
  messages: PromptMessage[],
  { provider, baseUrl }: ServerChoice,
  { systemRole = true } = {},
): ModelMessage[] {
  const given = messages
    .filter(({ content }) => (typeof content === "string" ? content.trim() : content.length > 0))
    .map((message) => asTurn(message, provider === "anthropic"));
  const leading = systemRole ? takeWhile(given, ({ role }) => role === "system") : [];
  // At another address there may be any template behind the provider's protocol.
  const keepsNotes = systemRole && PROVIDERS[provider].systemInChat && !baseUrl;

  const turns: Turn[] = [];
  for (const original of given.slice(leading.length)) {
    const isNote = original.role === "system" && !keepsNotes;
    const turn = isNote ? said("user", `[System note]\n${textOf(original)}`) : original;
    const last = turns.at(-1);
    if (last?.role === turn.role)
      last.parts = joined(last.parts, turn.parts, turn.role === "user" ? DIVIDER : "");
    else turns.push(turn);
  }
  if (turns.length === 0 || turns[0]?.role === "assistant") turns.unshift(said("user", OPENING));
  // A server would take a last assistant turn for the start of its own reply, or refuse it.
  if (turns.at(-1)?.role === "assistant") turns.push(said("user", PROMPTING));
  if (leading.length > 0) turns.unshift(said("system", leading.map(textOf).join("\n\n")));

  return turns.map(({ role, parts }) =>
    role === "user" ? { role, content: parts } : { role, content: textOf({ role, parts }) },
  );
}

function asTurn({ role, content }: PromptMessage, marksCache: boolean): Turn {
  if (typeof content === "string") return said(role, content);
  const isMarked = (index: number): boolean => marksCache && index === content.length - 1;
  return {
    role,
    parts: content.map((part, index) => (isMarked(index) ? { ...part, providerOptions: CACHE_MARK } : part)),
  };
}

/** Texts that meet become one, because a server without vision may take no list of parts. */
function joined(before: Part[], after: Part[], divider: string): Part[] {
  const [last, first] = [before.at(-1), after[0]];
  if (first?.type !== "text") return [...before, ...after];
  const merges = last?.type === "text" && !last.providerOptions;
  const text = `${merges ? last.text : ""}\n\n${divider}${first.text}`;
  return [...(merges ? before.slice(0, -1) : before), { ...first, text }, ...after.slice(1)];
}
