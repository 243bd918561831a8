import { undoOrder } from "../documents/undo-order.ts";
import { toast, withdrawToast } from "../ui/toast.ts";

/** Says what the edit just made did, with a button to take it back for as long as it is the last step. */
export function offerToUndoEdit(message: string): void {
  toast(message, { action: { label: "Undo", run: () => undoOrder.undo() } });
  const stop = undoOrder.useState.subscribe(() => {
    stop();
    withdrawToast(message);
  });
}
