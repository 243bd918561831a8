import { type Step, undoOrder } from "../documents/undo-order.ts";
import { toast } from "../ui/toast.ts";
import { offerUndo } from "./offer-undo.ts";

/** Moves records, shows that, and gives the sentence that says so. */
type Move = (ids: string[]) => Promise<string>;

interface TrashSteps {
  /** The step for records that were made, imported or restored. Undoing it moves them to the trash. */
  arrivalOf(ids: string[]): Step;
  /** To be run within `undoOrder.perform`. */
  trash(ids: string[]): Promise<Step | undefined>;
  restore(ids: string[]): Promise<void>;
}

/** Makes undo steps of one kind of record's way into the trash and out of it. */
export function trashSteps(toTrash: Move, fromTrash: Move): TrashSteps {
  const stepOf = (ids: string[], moves: Record<"undo" | "redo", Move>): Step => ({
    ids,
    take: async (direction, left) => toast(await moves[direction](left)),
  });
  const arrivalOf = (ids: string[]): Step => stepOf(ids, { undo: toTrash, redo: fromTrash });
  return {
    arrivalOf,
    trash: async (ids) =>
      ids.length ? offerUndo(await toTrash(ids), stepOf(ids, { undo: fromTrash, redo: toTrash })) : undefined,
    restore: (ids) =>
      undoOrder.perform(async () => {
        toast(await fromTrash(ids));
        return arrivalOf(ids);
      }),
  };
}
