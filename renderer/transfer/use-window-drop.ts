import { useEffect, useState } from "react";
import { grantFiles } from "../bridge.ts";
import { attempt } from "../ui/toast.ts";
import { createFromText, importGrants, pastedFile } from "./actions.ts";

const importFiles = (files: File[]): Promise<void> =>
  attempt(async () => importGrants(await grantFiles(files)));
const carriesFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;

function onPaste(event: ClipboardEvent): void {
  const isForAField =
    event.target instanceof Element &&
    event.target.closest(
      "input:not([type=radio], [type=checkbox]), textarea, [contenteditable], [role=dialog]",
    );
  if (event.defaultPrevented || isForAField || !event.clipboardData) return;
  const text = event.clipboardData.getData("text/plain");
  const files = event.clipboardData.files.length
    ? [...event.clipboardData.files]
    : [pastedFile(text) ?? []].flat();
  if (files.length) void importFiles(files);
  else if (text.trim()) void attempt(() => createFromText(text));
}

/**
 * Imports what is dropped or pasted anywhere that does not take it itself. Returns whether files are being
 * dragged over the window.
 */
export function useWindowDrop(): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const onDragOver = (event: DragEvent): void => {
      if (!carriesFiles(event)) return;
      // A target of its own, such as the portrait, has already said that it will take them.
      setDragging(!event.defaultPrevented);
      event.preventDefault();
    };
    const onDrop = (event: DragEvent): void => {
      if (event.defaultPrevented || !carriesFiles(event)) return;
      event.preventDefault();
      void importFiles([...(event.dataTransfer?.files ?? [])]);
    };
    // Text boxes would insert a dropped file's contents, so they never get to see the drop.
    const keepFromTextBoxes = (event: DragEvent): void => {
      setDragging(false);
      if (
        !carriesFiles(event) ||
        !(event.target instanceof Element) ||
        !event.target.closest("[contenteditable]")
      )
        return;
      event.stopPropagation();
      onDrop(event);
    };
    window.addEventListener("dragover", onDragOver, { signal });
    window.addEventListener("dragleave", (event) => event.relatedTarget || setDragging(false), { signal });
    window.addEventListener("drop", keepFromTextBoxes, { signal, capture: true });
    window.addEventListener("drop", onDrop, { signal });
    window.addEventListener("paste", onPaste, { signal });
    return () => listening.abort();
  }, []);
  return isDragging;
}
