const GLOW_MS = 1400;

/** Scrolls an element into view and rings it for a moment. */
export function pointAt(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
  const ring = { outline: "2px solid var(--accent)", outlineOffset: "4px", borderRadius: "6px" };
  element.animate([ring, { ...ring, offset: 0.6 }, { ...ring, outline: "2px solid transparent" }], GLOW_MS);
}
