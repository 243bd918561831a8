/** The box that the caret was in when the last persona was left, and its place among those of its label. */
let left: { box: HTMLElement; label: string | null; index: number } | undefined;

function boxesLabelled(label: string | null): HTMLElement[] {
  const selector = `[data-editor] [aria-label="${CSS.escape(label ?? "")}"]:read-write`;
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

/** Ends the typing in the editor. Losing the focus is what commits a half-typed chip or a composition. */
export function leaveField(): HTMLElement | undefined {
  const box = document.activeElement;
  left = undefined;
  if (!(box instanceof HTMLElement && box.matches("[data-editor] :read-write"))) return undefined;
  left = { box, label: box.ariaLabel, index: boxesLabelled(box.ariaLabel).indexOf(box) };
  box.blur();
  // The box is used again, and the next key would replace what is still selected in it.
  const isPlain = box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement;
  if (isPlain && box.selectionEnd !== null) box.selectionStart = box.selectionEnd;
  return box;
}

/** An open menu or popover is about the persona that it was opened on, and must not act on the next. */
export function closePopups(): void {
  if (document.querySelector(":is([data-editor], [data-variants]) button[aria-haspopup][aria-expanded=true]"))
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
}

export function focusField(label: string): void {
  boxesLabelled(label)[0]?.focus();
}

/** After a switch by keyboard, the caret goes to the same field of the next persona. */
export function returnToField(): void {
  if (!left || document.activeElement !== document.body) return;
  const namesakes = boxesLabelled(left.label);
  (left.box.isConnected ? left.box : (namesakes[left.index] ?? namesakes.at(-1)))?.focus();
}
