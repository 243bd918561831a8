import { useCallback } from "react";
import type { AssistRequest } from "../../shared/assist/tasks.ts";
import { countTokens } from "../tokens/token-count.tsx";
import { useAnswer } from "../ui/use-answer.ts";

/** A text's size in a budget's unit, once it is counted. */
export function useSize(text: string, unit: AssistRequest["unit"]): number | undefined {
  return useAnswer(
    useCallback(async () => (unit === "characters" ? text.length : countTokens(text)), [text, unit]),
  ).value;
}
