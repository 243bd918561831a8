import { debounce, once } from "es-toolkit";
import { useCallback } from "react";
import { create } from "zustand";
import { linkedLorebooks } from "../../shared/lorebook/lorebook-refs.ts";
import { type Lore, macroValuesOf } from "../../shared/lorebook/placed-lore.ts";
import { invoke, onEvent } from "../bridge.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { type Answer, useAnswer } from "../ui/use-answer.ts";
import { usePromptStyles } from "./prompt-style.ts";

const SETTLE_MS = 200;

/** The sample message, as typed and at the last pause. It is never saved. */
export const useSample = create(() => ({ typed: "", settled: "", lorebookChanges: 0 }));

const settle = debounce(() => useSample.setState(({ typed }) => ({ settled: typed })), SETTLE_MS);

export function typeSample(typed: string): void {
  useSample.setState({ typed });
  settle();
}

const watchLorebooks = once(() =>
  onEvent("lorebooks.changed", () =>
    useSample.setState(({ lorebookChanges }) => ({ lorebookChanges: lorebookChanges + 1 })),
  ),
);

/** The preview and the status bar ask the same question, and share one scan. */
let last: { question: string; answer: Promise<Lore> } | undefined;

function ask(question: string): Promise<Lore> {
  watchLorebooks();
  if (last?.question !== question)
    last = { question, answer: invoke("lorebook.preview", JSON.parse(question).input) };
  return last.answer;
}

/** What an app sends of the open persona's lorebooks. Typing in the persona's text does not ask again. */
export function useLore(lens: string): Answer<Lore | undefined> {
  const draft = useSettledDraft();
  const message = useSample(({ settled }) => settled);
  const changes = useSample(({ lorebookChanges }) => lorebookChanges);
  const style = usePromptStyles((styles) => styles[lens]);
  const ids = draft ? linkedLorebooks(draft) : [];
  const macros = draft && macroValuesOf(draft.body);
  const question = ids.length
    ? JSON.stringify({ input: { ids, lens, style, message, macros }, changes })
    : "";
  const answer = useAnswer(useCallback(async () => (question ? ask(question) : undefined), [question]));
  return question ? answer : {};
}
