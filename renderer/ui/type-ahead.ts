/**
 * Takes the keyboard while a text box is on its way, and types what came meanwhile into the first box to get
 * the focus that `isMeant`. It is a real input, so pasting and input methods work. Returns how to give up.
 */
export function catchTyping(isMeant: (box: Element) => boolean): () => void {
  const catcher = document.createElement("input");
  catcher.ariaLabel = "Opening";
  // It keeps its size: in a box with no width, the caret jumps to the start after a composed letter.
  Object.assign(catcher.style, { position: "fixed", top: "0", opacity: "0", pointerEvents: "none" });

  function stop(): void {
    document.removeEventListener("focusin", handOver);
    catcher.remove();
  }

  function handOver({ target }: FocusEvent): void {
    if (!(target instanceof Element && isMeant(target))) return;
    // React may be in the middle of a render, and would miss the input.
    queueMicrotask(() => {
      stop();
      if (catcher.value) document.execCommand("insertText", false, catcher.value);
    });
  }

  document.body.append(catcher);
  catcher.focus({ preventScroll: true });
  catcher.addEventListener("blur", () => {
    if (document.activeElement !== catcher) queueMicrotask(() => catcher.remove());
  });
  document.addEventListener("focusin", handOver);
  return stop;
}
