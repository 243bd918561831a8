/** Puts a task into messages that fit the model's context. The text to work on is never trimmed. */

import { type Plan, slotText } from "../../../shared/assist/plan.ts";
import { formatParts, markerFor, type Part } from "../../../shared/assist/reply-format.ts";
import { TASKS } from "../../../shared/assist/tasks.ts";
import { listed } from "../../../shared/lenses/fates.ts";
import { countOf, formatNumber } from "../../../shared/library/wording.ts";
import type { PromptMessage } from "../../../shared/llm/chat.ts";
import type { LorebookEntry } from "../../../shared/lorebook/entry.ts";
import { joinParagraphs } from "../../../shared/persona/injected-text.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { tokensIn } from "../../../shared/token-count.ts";
import { type BoardPicture, boardParts } from "../board-message.ts";
import { replyTokensFor } from "../context-size.ts";
import { PICTURE_TOKENS, TEXT_MARGIN } from "../request-tokens.ts";
import { backgroundParts, loreParts, neededParts } from "./material.ts";
import { ordersFor, systemPrompt } from "./orders.ts";

export interface Sources {
  lore: LorebookEntry[];
  pictures: BoardPicture[];
  /** Stands in for the pictures. */
  description?: string;
}

export interface Fitted {
  marker: string;
  /** All the text that was given as data. */
  material: string;
  maxReplyTokens: number;
  notes: string[];
  messages(extras: (string | undefined)[]): PromptMessage[];
}

/** For the chat template, and the sentences that a second try adds. */
const SPARE_TOKENS = 120;
const FRESH_REPLY_TOKENS = 600;
const GROWTH: Partial<Record<Plan["request"]["task"], number>> = { expand: 2, translate: 1.5, shorten: 0.7 };

const costOf = (text: string): number => Math.ceil(tokensIn(text) * TEXT_MARGIN);

function expectedReply({ request: { task }, slots }: Plan): number {
  if (TASKS[task].kind !== "edit") return FRESH_REPLY_TOKENS;
  return Math.ceil(costOf(slotText(slots)) * (GROWTH[task] ?? 1)) + 10 * slots.length;
}

export function fitRequest(
  plan: Plan,
  { lore, pictures, description }: Sources,
  contextSize: number | undefined,
): Fitted {
  const needed = [...(description ? [{ tag: "board", text: description }] : []), ...neededParts(plan)];
  const [background, entries] = [backgroundParts(plan), loreParts(lore)];
  const material = [...needed, ...background, ...entries].map(({ text }) => text).join("\n");
  const marker = markerFor(material);
  const system = systemPrompt(marker);
  const reply = expectedReply(plan);
  const limit = contextSize ?? Number.POSITIVE_INFINITY;
  let used = costOf(system + formatParts(marker, needed) + ordersFor(plan, marker, [])) + SPARE_TOKENS;

  const least = used + reply + (pictures.length ? PICTURE_TOKENS : 0);
  if (least > limit) {
    throw new StudioError(
      "too-large",
      `This needs about ${countOf(least, "token")} with its reply, and the model's context holds ${formatNumber(limit)}. ` +
        "Work on one field or passage at a time, or give the model a longer context.",
    );
  }
  function take(cost: number): boolean {
    if (used + cost + reply > limit) return false;
    used += cost;
    return true;
  }
  const fits = (part: Part): boolean => take(costOf(`${marker} ${part.tag}\n${part.text}\n`));
  const appearanceFirst = pictures.toSorted((one, other) => one.role.localeCompare(other.role));
  const shown = appearanceFirst.filter(() => take(PICTURE_TOKENS));
  const [keptBackground, keptEntries] = [background.filter(fits), entries.filter(fits)];
  const leftOut = [
    shown.length < pictures.length && countOf(pictures.length - shown.length, "picture"),
    keptBackground.length < background.length && "the rest of the persona",
    keptEntries.length < entries.length && "some of the lore",
  ].filter((words) => words !== false);

  return {
    marker,
    material,
    maxReplyTokens: Math.min(limit - used, Math.max(replyTokensFor(contextSize), reply * 2)),
    notes: leftOut.length ? [`The model's context had no room for ${listed(leftOut)}.`] : [],
    messages(extras) {
      const parts = formatParts(marker, [...keptEntries, ...keptBackground, ...needed]);
      const text = joinParagraphs(`The material:\n${parts}`, ordersFor(plan, marker, extras));
      return [
        { role: "system", content: system },
        shown.length
          ? { role: "user", content: [...boardParts(shown), { type: "text", text }] }
          : { role: "user", content: text },
      ];
    },
  };
}
