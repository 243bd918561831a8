import { randomUUID } from "node:crypto";
import { isEqual } from "es-toolkit";
import { undoCalls } from "../../shared/ipc/undo.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import { type Turn, takeTurns, unmade } from "../library/reversal.ts";
import { defineUseCase, perStudio, type Studio } from "./use-case.ts";

/** Each step holds whole records in memory. */
const MOST_STEPS = 100;

const stepsOf = perStudio((_: Studio) => new Map<string, Turn[]>());

function turnsOf(studio: Studio, step: string): Turn[] {
  const turns = stepsOf(studio).get(step);
  if (!turns) throw new StudioError("not-found", "That step is too far back. History has the earlier text.");
  return turns;
}

export const beginStep = defineUseCase(undoCalls["undo.begin"].input, async (studio, { ids }) => {
  const [steps, step] = [stepsOf(studio), randomUUID()];
  const found = await mapFiles(new Set(ids), (id) => studio.library.records.find(id));
  steps.set(
    step,
    found.flatMap((from) => (from ? { from, to: from } : [])),
  );
  for (const old of [...steps.keys()].slice(0, -MOST_STEPS)) steps.delete(old);
  return step;
});

export const endStep = defineUseCase(undoCalls["undo.end"].input, async (studio, { step, made }) => {
  const { library } = studio;
  const added = await mapFiles(new Set(made), (id) => library.require(id));
  const turns = [
    ...(await mapFiles(turnsOf(studio, step), async ({ from }) => ({
      from,
      to: await library.require(from.record.id),
    }))),
    ...added.map((to) => ({ from: unmade(to), to })),
  ].filter(({ from, to }) => !isEqual(from, to));
  stepsOf(studio).set(step, turns);
  return turns.map(({ to }) => to.record.id);
});

export const takeStep = defineUseCase(undoCalls["undo.take"].input, (studio, { step, direction }) =>
  takeTurns(
    studio.library,
    turnsOf(studio, step).map((turn) => (direction === "undo" ? { from: turn.to, to: turn.from } : turn)),
  ),
);
