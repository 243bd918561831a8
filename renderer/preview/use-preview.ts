import { useCallback } from "react";
import type { LensPreview } from "../../shared/ipc/transfer.ts";
import { invoke } from "../bridge.ts";
import { useDraft } from "../editor/draft-store.ts";
import { useSettled } from "../editor/use-field.ts";
import { type Answer, useAnswer } from "../ui/use-answer.ts";

/** Main builds it from the lens's real export, so the two cannot disagree. */
export function usePreview(id: string, lens: string, style: string | undefined): Answer<LensPreview | null> {
  const { draft, variant } = useSettled();
  const filing = useDraft(({ stored }) => JSON.stringify([stored?.tags, stored?.folder]));
  return useAnswer(
    // biome-ignore lint/correctness/useExhaustiveDependencies: main reads the tags and folder, which can stay behind too
    useCallback(
      async () => draft && invoke("preview.build", { id, draft, variant, lens, style }),
      [id, draft, variant, lens, style, filing],
    ),
  );
}
