import type { SlotChanges } from "../ipc/board.ts";

const MOST_NAMED = 4;

export function named(names: string[]): string {
  const more = names.length - MOST_NAMED;
  return `${names.slice(0, MOST_NAMED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}

/** What a change did to the files that it did not name, a sentence each. */
export function sideEffects({ pushedOff, movedUp }: SlotChanges): string[] {
  return [
    ...(pushedOff.length > 0 ? [`Pushed off the board: ${named(pushedOff)}.`] : []),
    ...(movedUp.length > 0 ? [`Now on the board: ${named(movedUp)}.`] : []),
  ];
}
