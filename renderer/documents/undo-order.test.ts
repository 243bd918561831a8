import { expect, it } from "vitest";
import { UndoOrder } from "./undo-order.ts";

function start() {
  const log = [];
  const step = (name, ids = [name]) => ({ ids, take: (direction, left) => log.push(`${direction} ${left}`) });
  return { order: new UndoOrder(), log, step };
}

it("gives a slow action the place at which it began", async () => {
  const { order, log, step } = start();
  let finish = (_step) => {};
  const slow = new Promise((resolve) => (finish = resolve));
  order.record(step("first"));
  void order.perform(() => slow);
  order.record(step("last"));
  const steps = [order.undo(), order.undo(), order.undo(), order.redo(), order.redo()];
  finish(step("slow"));
  await Promise.all(steps);
  expect(log).toEqual(["undo last", "undo slow", "undo first", "redo first", "redo slow"]);
});

it("leaves no trace of an action that failed or did nothing", async () => {
  const { order, step } = start();
  order.record(step("edit"));
  await order.undo();
  await order.perform(async () => undefined);
  await expect(order.perform(() => Promise.reject(new Error("No.")))).rejects.toThrow();
  expect(order.useState.getState()).toMatchObject({ canUndo: false, canRedo: true });
  await order.perform(async () => step("tag"));
  expect(order.useState.getState()).toMatchObject({ canUndo: true, canRedo: false });
});

it("takes a chosen step back once, wherever it stands", async () => {
  const { order, log, step } = start();
  const chosen = step("chosen");
  order.record(chosen);
  order.record(step("later"));
  await order.undo(chosen);
  await order.undo(chosen);
  expect(log).toEqual(["undo chosen"]);
});

it("forgets records that are gone, and keeps the rest of their steps", async () => {
  const { order, log, step } = start();
  order.record(step("both", ["kept", "gone"]));
  order.record(step("gone"));
  order.forget(["gone"]);
  await order.undo();
  expect(log).toEqual(["undo kept"]);
});
