const REMEMBERED = 20;

const isGone = (element: Element): boolean => !element.isConnected || element.matches(":disabled");

/**
 * When the focused control goes away, as a Restore button does once pressed, the focus returns to where it
 * last was, or else to `home`. Returns how to stop.
 */
export function keepFocus(home: () => HTMLElement | null): () => void {
  let trail: HTMLElement[] = [];
  /** Unset once the focus is moved off it on purpose. */
  let holder: Element | undefined;

  function onFocusIn({ target }: FocusEvent): void {
    if (!(target instanceof HTMLElement)) return;
    holder = target;
    trail = [target, ...trail.filter((old) => old !== target && old.isConnected)].slice(0, REMEMBERED);
  }

  function review(): void {
    const active = document.activeElement;
    if (!holder || (active !== document.body && active !== holder)) return;
    if (!isGone(holder)) {
      if (active !== holder) holder = undefined;
      return;
    }
    holder = undefined;
    const area = [...document.querySelectorAll("[aria-modal=true]")].at(-1) ?? document.body;
    const candidates = [...trail, home()];
    candidates.find((old) => old && !isGone(old) && area.contains(old))?.focus({ preventScroll: true });
  }

  // After a timeout, so that a dialog or a menu that returns the focus itself has the first say.
  const reviewSoon = (): void => void setTimeout(review);
  const observer = new MutationObserver(() => holder && isGone(holder) && reviewSoon());
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["disabled"] });
  document.addEventListener("focusin", onFocusIn);
  document.addEventListener("focusout", reviewSoon);
  return () => {
    observer.disconnect();
    document.removeEventListener("focusin", onFocusIn);
    document.removeEventListener("focusout", reviewSoon);
  };
}
