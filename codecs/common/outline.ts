import { CHARACTER, chatAround, MAIN } from "../../shared/lenses/outline.ts";
import type { OutlineRow } from "../../shared/lenses/preview.ts";

/** The end of a chat, with `inserted` that many messages from the end. */
export function chatWith(inserted?: OutlineRow, depth = 0): OutlineRow[] {
  return chatAround(inserted ? [{ ...inserted, depth: Math.max(0, Math.floor(depth)) }] : []);
}

/** The usual place for a persona: system text between the character and the chat. */
export function outlineAround(persona: Partial<OutlineRow> = {}): OutlineRow[] {
  return [
    MAIN,
    CHARACTER,
    { role: "system", label: "Your persona", isPersona: true, ...persona },
    ...chatWith(),
  ];
}
