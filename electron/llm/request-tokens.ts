/** An estimate of a request's length, on the high side: a server that overflows may drop the start unasked. */
import { sumBy } from "es-toolkit";
import type { PromptMessage } from "../../shared/llm/chat.ts";

export type Measure = (messages: PromptMessage[]) => number;

/** Ollama reckons 768 for any picture; other servers go by the model and the picture's size. */
export const PICTURE_TOKENS = 1024;
/** A template's role markers, and the heading of a note. */
const MESSAGE_TOKENS = 8;
/** Local models have smaller vocabularies than the tokenizer that we count with. */
export const TEXT_MARGIN = 1.2;

function measureWith(count: (text: string) => number): Measure {
  return (messages) =>
    sumBy(messages, ({ content }) => {
      const parts = typeof content === "string" ? [{ type: "text", text: content } as const] : content;
      return (
        MESSAGE_TOKENS + sumBy(parts, (part) => (part.type === "text" ? count(part.text) : PICTURE_TOKENS))
      );
    });
}

/** No token is shorter than a byte. This spares loading the tokenizer for a request that plainly fits. */
export const tokensAtMost: Measure = measureWith((text) => Buffer.byteLength(text));

export async function loadMeasure(): Promise<Measure> {
  const { tokensIn } = await import("../../shared/token-count.ts");
  return measureWith((text) => Math.ceil(tokensIn(text) * TEXT_MARGIN));
}
