import { type Step, undoOrder } from "../documents/undo-order.ts";
import { dismissToast, toast, useToasts } from "../ui/toast.ts";

const offers = new WeakMap<object, Step>();

function withdrawOffers(isStale: (step: Step) => boolean): void {
  for (const { id, action } of useToasts.getState()) {
    const step = action && offers.get(action);
    if (step && isStale(step)) dismissToast(id);
  }
}

/** Says what was done, with a button that takes back this very step. Returns the step to record. */
export function offerUndo(message: string, { ids, take }: Step): Step {
  const step: Step = {
    ids,
    take(direction, left) {
      withdrawOffers((offered) => offered === step);
      return take(direction, left);
    },
  };
  const action = { label: "Undo", run: () => undoOrder.undo(step) };
  offers.set(action, step);
  toast(message, { action });
  return step;
}

/** Nothing can be undone for records that are deleted for good. */
export function forgetSteps(ids: string[]): void {
  undoOrder.forget(ids);
  withdrawOffers((step) => !step.ids.length);
}
