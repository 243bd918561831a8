const GLOW_MS = 1400;
/** Toasts may cover this much of the bottom of the window. */
export const TOAST_ROOM = 170;

/** Scrolls an element into view and rings it for a moment. */
export function pointAt(element: HTMLElement): void {
  element.style.scrollMarginBlock = `16px ${TOAST_ROOM}px`;
  element.scrollIntoView({ block: "nearest" });
  element.style.scrollMarginBlock = "";
  const ring = { outline: "2px solid var(--accent)", outlineOffset: "4px", borderRadius: "6px" };
  element.animate([ring, { ...ring, offset: 0.6 }, { ...ring, outline: "2px solid transparent" }], GLOW_MS);
}
