import { lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import { scanLorebooks } from "../../shared/lorebook/scan.ts";
import { patternRunner } from "../lore/run-patterns.ts";
import { defineUseCase } from "./use-case.ts";

export const testLorebook = defineUseCase(
  lorebookCalls["lorebook.test"].input,
  async ({ library }, { id, draft, messages }) =>
    scanLorebooks(
      [{ id, draft: draft ?? (await library.lorebooks.get(id)) }],
      messages.map((text) => ({ text })),
      { runPatterns: patternRunner() },
    ),
);
