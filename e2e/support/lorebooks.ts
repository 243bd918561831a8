import { range } from "es-toolkit";
import { newEntry } from "../../shared/lorebook/entry.ts";
import { type LorebookDraft, newLorebook } from "../../shared/lorebook/lorebook.ts";

const TEXT = "The harbour wall is older than the town, and nobody agrees on who built it. ".repeat(6);

export function longLorebook(name: string, count: number): LorebookDraft {
  const entries = range(1, count + 1).map((number) =>
    newEntry({
      title: `${name} ${number}`,
      keys: [`pier${number}`, `quay${number}`],
      content: `${number}. ${TEXT}`,
    }),
  );
  return { ...newLorebook(name), entries };
}
