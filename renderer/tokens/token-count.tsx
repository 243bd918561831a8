import { delay, once } from "es-toolkit";
import { type ReactElement, useCallback } from "react";
import { countOf } from "../../shared/library/wording.ts";
import { useAnswer } from "../ui/use-answer.ts";
import styles from "./token-count.module.css";

export const TOKENIZER = "o200k_base";
/** The vocabulary is megabytes long, so reading it waits until the window has settled. */
const START_AFTER_MS = 400;

const worker = once(async () => {
  await delay(START_AFTER_MS);
  return new Worker(new URL("./token-worker.ts", import.meta.url), { type: "module" });
});

export async function countTokens(text: string): Promise<number> {
  if (!text) return 0;
  const { port1, port2 } = new MessageChannel();
  (await worker()).postMessage(text, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<number>) => {
      port1.close();
      resolve(data);
    };
  });
}

/** Shows nothing for an empty text. Give it text that has settled, not every keystroke. */
export function TokenCount({ text, suffix }: { text: string; suffix?: string }): ReactElement | null {
  const { value: count } = useAnswer(useCallback(() => countTokens(text), [text]));
  if (!count) return null;
  return (
    <span
      className={styles.count}
      title={`Counted with ${TOKENIZER}, the tokenizer of GPT-4o. Other models count a little differently.`}
    >
      {countOf(count, "token")} {suffix}
    </span>
  );
}
