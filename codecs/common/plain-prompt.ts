import { injectedText } from "../../shared/persona/injected-text.ts";
import type { Prompt, Row } from "../codec.ts";
import { outlineAround } from "./outline.ts";

/** For apps that send their one text as it is. */
export function plainPrompt(row: Row): Prompt {
  return {
    raw: injectedText(row.draft),
    outline: outlineAround(),
    notes: ["Where the text goes depends on the app's prompt template."],
  };
}
