/** Lets what has just changed reach the screen first. */
export function afterPaint(work: () => unknown): void {
  requestAnimationFrame(() => setTimeout(work));
}
