import { randomUUID } from "node:crypto";
import { undoCalls } from "../../shared/ipc/undo.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { Reversal } from "../library/reversal.ts";
import { defineUseCase, perStudio, type Studio } from "./use-case.ts";

/** Each step holds whole records in memory. */
const MOST_STEPS = 100;

const stepsOf = perStudio((_: Studio) => new Map<string, Reversal>());

function reversalOf(studio: Studio, step: string): Reversal {
  const reversal = stepsOf(studio).get(step);
  if (!reversal)
    throw new StudioError("not-found", "That step is too far back. History has the earlier text.");
  return reversal;
}

export const beginStep = defineUseCase(undoCalls["undo.begin"].input, async (studio, { ids }) => {
  const [steps, step] = [stepsOf(studio), randomUUID()];
  steps.set(step, await Reversal.begin(studio.library, ids));
  for (const old of [...steps.keys()].slice(0, -MOST_STEPS)) steps.delete(old);
  return step;
});

export const endStep = defineUseCase(undoCalls["undo.end"].input, (studio, { step, made }) =>
  reversalOf(studio, step).end(made),
);

export const takeStep = defineUseCase(undoCalls["undo.take"].input, (studio, { step, direction }) =>
  reversalOf(studio, step).take(direction),
);
