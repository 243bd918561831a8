import { EXTENSION_MACROS, findMacros } from "../../../shared/lenses/macros.ts";
import { CHARACTER, MAIN } from "../../../shared/lenses/outline.ts";
import { DEFAULT_DEPTH } from "../../../shared/lenses/platform-fields.ts";
import type { OutlineRow } from "../../../shared/lenses/preview.ts";
import { NOTE_DEPTH } from "../../../shared/lorebook/placed-lore.ts";
import type { PersonaBody } from "../../../shared/persona/persona.ts";
import type { Prompt, Row } from "../../codec.ts";
import { chatWith } from "../../common/outline.ts";
import { withPme } from "./pme.ts";

const NOTE = "[Author's note]";

const PERSONA: OutlineRow = { role: "system", label: "Your persona", isPersona: true };

function place({ name, content, chatInjection }: PersonaBody, isTextCompletion: boolean): Prompt {
  const inChat = (row: OutlineRow, depth: number): OutlineRow[] => [MAIN, CHARACTER, ...chatWith(row, depth)];
  const noteAdvice =
    "It goes wherever the author's note goes (shown at its default), and not at all if the note's frequency is 0.";
  const inNote = { ...PERSONA, label: "Author's note" };
  switch (chatInjection?.position) {
    case "none":
      return {
        raw: "",
        outline: [MAIN, CHARACTER, ...chatWith()],
        notes: ["Nothing is sent, unless a preset uses {{persona}}."],
      };
    case "author_note_top":
      return {
        raw: content.trimStart(),
        outline: inChat({ ...inNote, after: NOTE }, NOTE_DEPTH),
        notes: [noteAdvice],
      };
    case "author_note_bottom":
      return {
        raw: content.trimEnd(),
        outline: inChat({ ...inNote, before: NOTE }, NOTE_DEPTH),
        notes: [noteAdvice],
      };
    case "in_chat": {
      const { role = "system", depth = DEFAULT_DEPTH } = chatInjection;
      const speaker =
        isTextCompletion && content.trim()
          ? { system: "", user: `${name}: `, assistant: "{{char}}: " }[role]
          : "";
      const row = { ...PERSONA, role, label: `Your persona, at depth ${depth}` };
      return { raw: speaker + content.trim(), outline: inChat(row, depth), notes: [] };
    }
    default:
      return isTextCompletion
        ? {
            raw: content.trim().replaceAll("\r", ""),
            outline: [MAIN, CHARACTER, PERSONA, ...chatWith()],
            notes: [],
          }
        : { raw: content, outline: [MAIN, PERSONA, CHARACTER, ...chatWith()], notes: [] };
  }
}

export function sillyTavernPrompt({ draft: { body }, record }: Row, { style }: { style?: string }): Prompt {
  const pme = record.get("pme");
  const prompt = place({ ...body, content: withPme(body.content, pme) }, style === "text");
  const notes = ["Shown with the default preset. SillyTavern adds no name, title or label.", ...prompt.notes];
  if (
    findMacros(body.content).some(({ spelling }) => ["{{persona}}", "{{description}}"].includes(spelling))
  ) {
    notes.push(
      "{{persona}} and {{description}} are expanded once in Chat Completion, and are empty in Text Completion.",
    );
  }
  if (findMacros(prompt.raw).some(({ spelling }) => EXTENSION_MACROS[spelling]))
    notes.push("Shown with the Pronouns extension. Without it, the pronoun macros are sent as typed.");
  if (pme.isObject)
    notes.push("Shown as Persona Management Extended sends it. Without that extension, no block is sent.");
  return { ...prompt, notes };
}
