/** Calls back whenever the user returns to the window. Returns the function that stops listening. */
export function onWindowFocus(listener: () => void): () => void {
  window.addEventListener("focus", listener);
  return () => window.removeEventListener("focus", listener);
}
