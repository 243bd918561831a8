/** The label of the box that the caret was in when the last persona was left. */
let leftLabel: string | null = null;

/** Ends the typing in the editor. Losing the focus is what commits a half-typed chip or a composition. */
export function leaveField(): HTMLElement | undefined {
  const box = document.activeElement;
  const isTyping = box instanceof HTMLElement && box.matches("[data-editor] :read-write");
  leftLabel = isTyping ? box.ariaLabel : null;
  if (!isTyping) return undefined;
  box.blur();
  return box;
}

/** An open menu or popover is about the persona that it was opened on, and must not act on the next. */
export function closePopups(): void {
  if (document.querySelector(":is([data-editor], [data-variants]) button[aria-haspopup][aria-expanded=true]"))
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
}

export function focusField(label: string): void {
  document
    .querySelector<HTMLElement>(`[data-editor] [aria-label="${CSS.escape(label)}"]:read-write`)
    ?.focus();
}

/** After a switch by keyboard, the caret goes to the same field of the next persona. */
export function returnToField(): void {
  if (leftLabel && document.activeElement === document.body) focusField(leftLabel);
}
