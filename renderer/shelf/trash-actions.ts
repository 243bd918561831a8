/** Personas coming onto the shelf and leaving it. All but deleting for good is an undo step. */

import { intersection } from "es-toolkit";
import { countOf } from "../../shared/library/wording.ts";
import { forgetSteps } from "../actions/offer-undo.ts";
import { trashSteps } from "../actions/trash-steps.ts";
import { noteFinal } from "../actions/undoably.ts";
import { invoke } from "../bridge.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { toast } from "../ui/toast.ts";
import { subjectOf } from "./filing-changes.ts";
import { currentIds } from "./shelf-rows.ts";
import { openPersona, showDialog, showScope, useShelf } from "./shelf-store.ts";

const nameAll = async (ids: string[]): Promise<string> => subjectOf(await invoke("shelf.filing", { ids }));

/** Runs something that takes personas off this shelf, and moves on to the nearest one that stays. */
async function takeOffShelf<Result>(ids: string[], remove: () => Promise<Result>): Promise<Result> {
  const leaving = new Set(ids);
  const order = await currentIds();
  const result = await remove();
  const { openId } = useShelf.getState();
  if (openId && leaving.has(openId)) {
    const stays = (id: string): boolean => !leaving.has(id);
    const next = order.slice(order.indexOf(openId) + 1).find(stays) ?? order.findLast(stays);
    openPersona(next ?? null, { isBrowsing: true });
  } else {
    useShelf.setState({ selectedIds: [] });
  }
  return result;
}

async function toTrash(ids: string[]): Promise<string> {
  await takeOffShelf(ids, () => invoke("persona.trash", { ids }));
  return `Moved ${await nameAll(ids)} to the trash.`;
}

async function fromTrash(ids: string[]): Promise<string> {
  await invoke("persona.restore", { ids });
  if (useShelf.getState().scope.kind === "trash") showScope({ kind: "all" });
  openPersona(ids[0] ?? null, { isBrowsing: true });
  return `Restored ${await nameAll(ids)}.`;
}

const steps = trashSteps(toTrash, fromTrash);
export const { arrivalOf, restore: restorePersonas } = steps;

export function noteArrival(ids: string[]): void {
  if (ids.length) undoOrder.record(arrivalOf(ids));
}

export function trashPersonas(ids: string[]): Promise<void> {
  return undoOrder.perform(() => steps.trash(ids));
}

/** The Delete key. It reaches only rows that the shelf lists, which the open persona need not be among. */
export function discardSelectedRows(): Promise<void> {
  const { selectedIds, scope } = useShelf.getState();
  return undoOrder.perform(async () => {
    const ids = intersection(selectedIds, await currentIds());
    if (scope.kind !== "trash") return steps.trash(ids);
    if (ids.length) showDialog({ kind: "purge", ids });
    return undefined;
  });
}

export async function purgePersonas(ids: string[]): Promise<void> {
  const keptWhole = await takeOffShelf(ids, () => invoke("persona.purge", { ids }));
  forgetSteps(ids);
  noteFinal("Deleting for good cannot be undone. Only a backup can bring a persona back.");
  const done = `Deleted ${countOf(ids.length)} for good.`;
  if (!keptWhole.length) return toast(done);
  const files = keptWhole.join(", ");
  toast(
    `${done} The library's copy of ${files} still holds some of the text, as another persona comes from it too.`,
    { tone: "warning" },
  );
}
