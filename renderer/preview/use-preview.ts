import { useCallback } from "react";
import type { LensPreview } from "../../shared/ipc/transfer.ts";
import { invoke } from "../bridge.ts";
import { useSettledDraft } from "../editor/use-field.ts";
import { type Answer, useAnswer } from "../ui/use-answer.ts";

/** Main builds it from the lens's real export, so the two cannot disagree. */
export function usePreview(id: string, lens: string, style: string | undefined): Answer<LensPreview | null> {
  const draft = useSettledDraft();
  return useAnswer(
    useCallback(
      async () => draft && invoke("preview.build", { id, draft, lens, style }),
      [id, draft, lens, style],
    ),
  );
}
