import { useCallback, useEffect, useState } from "react";
import type { CopyState } from "../../shared/ipc/links.ts";
import { invoke, onEvent } from "../bridge.ts";
import { type Answer, useAnswer } from "../ui/use-answer.ts";
import { onWindowFocus } from "../ui/window-focus.ts";

/** A persona's copies, read again when it changes, and on coming back to the window: a file may have moved. */
export function useCopies(id: string): Answer<CopyState[]> {
  const [request, setRequest] = useState({ id });
  useEffect(() => {
    const askAgain = (): void => setRequest({ id });
    const stop = onEvent("library.changed", ({ ids }) => ids.includes(id) && askAgain());
    const stopOnFocus = onWindowFocus(askAgain);
    return () => {
      stop();
      stopOnFocus();
    };
  }, [id]);
  return useAnswer(useCallback(() => invoke("links.list", request), [request]));
}
