import { useCallback, useEffect, useReducer } from "react";
import type { ListedLorebook, LorebookHit } from "../../shared/ipc/lorebooks.ts";
import { invoke, onEvent } from "../bridge.ts";
import { type Answer, useAnswer } from "../ui/use-answer.ts";

/** Asks again whenever a lorebook changes, or a persona that may link one. `ask` has to be memoised. */
export function useLibraryAnswer<Value>(ask: () => Promise<Value>): Answer<Value> {
  const [changes, noteChange] = useReducer((count: number) => count + 1, 0);
  useEffect(() => onEvent("lorebooks.changed", noteChange), []);
  useEffect(() => onEvent("library.changed", noteChange), []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a change asks again
  return useAnswer(useCallback(() => ask(), [ask, changes]));
}

const listBoth = async (): Promise<Record<"shelved" | "trashed", ListedLorebook[]>> => ({
  shelved: await invoke("lorebook.list"),
  trashed: await invoke("lorebook.list", { trashed: true }),
});

export function useLorebooks(): Answer<Awaited<ReturnType<typeof listBoth>>> {
  return useLibraryAnswer(listBoth);
}

/** Undefined while nothing is searched for. */
export function useLorebookHits(search: string): LorebookHit[] | undefined {
  const ask = useCallback(
    async () => (search.trim() ? invoke("lorebook.search", { search }) : undefined),
    [search],
  );
  const { value } = useLibraryAnswer(ask);
  return search.trim() ? value : undefined;
}
