import type { Platform } from "../../codec.ts";
import { plainPrompt } from "../../common/plain-prompt.ts";
import { cardPng, studioCardCodec } from "./card.ts";
import { studioLorebook } from "./lorebook.ts";
import { plainText, plainTextCodec } from "./plain-text.ts";

export const studio: Platform = {
  id: "studio",
  label: "Persona Studio",
  codecs: [studioCardCodec, plainTextCodec],
  targets: [cardPng, plainText],
  lorebookDialects: [studioLorebook],
  prompt: (row) => ({
    ...plainPrompt(row),
    notes: ["This is what an app with one text box gets. Choose an app to see its own prompt."],
  }),
};
