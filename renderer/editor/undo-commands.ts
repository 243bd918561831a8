import { FIELD_PATHS, getField } from "../../shared/persona/body-fields.ts";
import { useCommand } from "../commands.ts";
import { undoTrash } from "../shelf/persona-actions.ts";
import { LIST_ID } from "../shelf/persona-list.tsx";
import { redoEdit, undoEdit, useDraft } from "./draft-store.ts";

/** A search box, a chat line or a half-typed chip: text that is no part of the draft. */
function isTypingElsewhere(): boolean {
  const box = document.activeElement;
  const isText =
    box instanceof HTMLTextAreaElement || (box instanceof HTMLInputElement && box.selectionStart !== null);
  if (!isText) return false;
  return !box.closest("[data-editor]") || (box.matches("[data-scratch]") && box.value !== "");
}

/** Takes a step and brings the field that it changed into view, as it may be far from the caret. */
export function stepDraft(direction: "undo" | "redo"): void {
  const before = useDraft.getState().draft?.body;
  (direction === "undo" ? undoEdit : redoEdit)();
  const after = useDraft.getState().draft?.body;
  const changed =
    before && after && FIELD_PATHS.find((path) => getField(before, path) !== getField(after, path));
  const field = document.querySelector(`[data-field="${changed}"]`);
  if (!field?.contains(document.activeElement)) field?.scrollIntoView({ block: "nearest" });
}

function step(direction: "undo" | "redo"): void {
  if (direction === "undo" && document.activeElement?.id === LIST_ID && undoTrash()) return;
  if (isTypingElsewhere()) document.execCommand(direction);
  else if (!document.querySelector("[aria-modal=true]")) stepDraft(direction);
}

export function useUndoCommands(): void {
  useCommand("undo", () => step("undo"));
  useCommand("redo", () => step("redo"));
}
