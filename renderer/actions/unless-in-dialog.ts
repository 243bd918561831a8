import { flushSync } from "react-dom";
import { closeDialog, useShelf } from "../shelf/shelf-store.ts";

/** A dialog is about what it was opened on, so no shortcut may change that behind it. */
export function unlessInDialog(action: () => unknown): () => unknown {
  return () => {
    if (useShelf.getState().dialog?.kind === "palette") flushSync(closeDialog);
    else if (document.querySelector("[aria-modal=true]")) return undefined;
    return action();
  };
}
