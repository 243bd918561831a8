/** The outline of a chat, in which the preview shows where a persona goes. */
import type { OutlineRow } from "../../shared/lenses/preview.ts";

/** Deeper than this, the messages after the persona are counted instead of listed. */
const LISTED_MESSAGES = 4;

/** The end of a chat, with `inserted` that many messages from the end. */
export function chatWith(inserted?: OutlineRow, depth = 0): OutlineRow[] {
  const fromEnd = (index: number): OutlineRow =>
    index % 2
      ? { role: "assistant", label: "Character's reply" }
      : { role: "user", label: index ? "Your message" : "Your latest message" };
  if (!inserted) return [fromEnd(1), fromEnd(0)];
  const count = Math.max(0, Math.floor(depth));
  const after: OutlineRow[] =
    count > LISTED_MESSAGES
      ? [{ role: "assistant", label: `${count - 1} more messages` }, fromEnd(0)]
      : Array.from({ length: count }, (_, index) => fromEnd(index)).reverse();
  return [fromEnd(count), inserted, ...after];
}

/** The usual place for a persona: system text between the character and the chat. */
export function outlineAround(persona: Partial<OutlineRow> = {}): OutlineRow[] {
  return [
    { role: "system", label: "Main prompt" },
    { role: "system", label: "Character" },
    { role: "system", label: "Your persona", isPersona: true, ...persona },
    ...chatWith(),
  ];
}
