import { countTokens } from "gpt-tokenizer/encoding/o200k_base";

/** A text may well spell out a tokenizer's special tokens; they are counted as the text they are. */
export const tokensIn = (text: string): number => countTokens(text, { disallowedSpecial: new Set() });
