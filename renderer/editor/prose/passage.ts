import { create } from "zustand";

/** Words that are selected in a text box. */
export interface Passage {
  /** The box's `data-field`. */
  field: string;
  parts(): [before: string, selected: string, after: string];
}

/** The latest selection. It outlasts the focus, so that a menu or the palette can act on it. */
export const usePassage = create<{ box?: HTMLElement; passage?: Passage }>(() => ({}));

export function notePassage(box: HTMLElement, passage: Passage | undefined): void {
  const last = usePassage.getState();
  const isEnded = last.passage && (last.box === box || box.contains(document.activeElement));
  if (passage || isEnded) usePassage.setState({ box, passage });
}
