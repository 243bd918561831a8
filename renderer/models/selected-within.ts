/** The selected text, as far as it lies inside `element`. */
export function selectedWithin(element: HTMLElement | null): string {
  const selection = getSelection();
  if (!element || !selection?.containsNode(element, true)) return "";
  // A triple click or a drag may run past its edges.
  const range = selection.getRangeAt(0);
  if (!element.contains(range.startContainer)) range.setStart(element, 0);
  if (!element.contains(range.endContainer)) range.setEnd(element, element.childNodes.length);
  return selection.toString().trim();
}
