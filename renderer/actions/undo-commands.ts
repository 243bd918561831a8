import { type Direction, undoOrder } from "../documents/undo-order.ts";
import { useCommand } from "./commands.ts";

type Box = HTMLInputElement | HTMLTextAreaElement;

/** The latest typing in a box that is no part of a draft: a search, a chat line or a half-typed chip. */
let scratch: { box: Box; start: string; stepsMade: number; undone: number } | undefined;

let isKeyHeld = false;

function isScratchBox(box: EventTarget | null): box is Box {
  const isText = box instanceof HTMLTextAreaElement || box instanceof HTMLInputElement;
  return isText && (!box.closest("[data-editor]") || box.matches("[data-scratch]"));
}

function typingIn(box: EventTarget | null): typeof scratch {
  return scratch?.box === box && scratch.stepsMade === undoOrder.useState.getState().stepsMade
    ? scratch
    : undefined;
}

function noteTyping({ target: box }: Event): void {
  if (!isScratchBox(box)) return;
  const { stepsMade } = undoOrder.useState.getState();
  scratch = { box, start: typingIn(box)?.start ?? box.value, stepsMade, undone: 0 };
}

/** Chromium has one undo list for all boxes, so it is used only as far as this box's typing goes. */
function stepInBox(direction: Direction): boolean {
  const typing = typingIn(document.activeElement);
  if (!typing || (direction === "undo" ? typing.box.value === typing.start : !typing.undone)) return false;
  typing.undone += direction === "undo" ? 1 : -1;
  return document.execCommand(direction);
}

async function step(direction: Direction): Promise<void> {
  if (stepInBox(direction) || document.querySelector("[aria-modal=true]")) return;
  // A held key must not run on into deletes, or into records that go by too fast to be seen.
  if (!isKeyHeld || undoOrder.staysInRecord(direction)) await undoOrder[direction]();
}

export function useUndoCommands(): void {
  useCommand("undo", () => step("undo"));
  useCommand("redo", () => step("redo"));
}

function noteKey({ repeat }: KeyboardEvent): void {
  isKeyHeld = repeat;
}

window.addEventListener("keydown", noteKey, true);
window.addEventListener("keyup", noteKey, true);
window.addEventListener("beforeinput", noteTyping, true);
window.addEventListener("compositionstart", () => undoOrder.setComposing(true));
window.addEventListener("compositionend", () => undoOrder.setComposing(false));
