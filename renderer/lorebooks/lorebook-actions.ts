/** Lorebooks coming into the library and leaving it, and their links. All but deleting for good is an undo step. */

import { countOf, displayName } from "../../shared/library/wording.ts";
import type { LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { forgetSteps, offerUndo } from "../actions/offer-undo.ts";
import { trashSteps } from "../actions/trash-steps.ts";
import { invoke } from "../bridge.ts";
import { carryOver } from "../documents/carry-over.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { saveAll } from "../documents/unsaved.ts";
import { leaveField } from "../editor/field-focus.ts";
import { showTransfer } from "../transfer/transfer-store.ts";
import { toast } from "../ui/toast.ts";
import { catchTyping } from "../ui/type-ahead.ts";
import { openLorebook, useLorebook, useLorebookPlace } from "./lorebook-store.ts";

export const NAME_LABEL = "Lorebook name";

async function nameAll(ids: string[]): Promise<string> {
  const only = ids.length === 1 && ids[0] && (await invoke("lorebook.glance", { id: ids[0] }));
  return only ? lorebookName(only) : countOf(ids.length, "lorebook");
}

export function showArrival(id: string | null): void {
  useLorebookPlace.setState({ showsTrash: false, search: "" });
  openLorebook(id);
}

/** Runs something that takes lorebooks off this list, and moves on to the nearest one that stays. */
async function takeOffList(ids: string[], remove: () => Promise<void>): Promise<void> {
  const { openId, showsTrash } = useLorebookPlace.getState();
  const order = (await invoke("lorebook.list", { trashed: showsTrash })).map(({ id }) => id);
  await remove();
  if (!openId || !ids.includes(openId)) return;
  const stays = (id: string): boolean => !ids.includes(id);
  openLorebook(order.slice(order.indexOf(openId) + 1).find(stays) ?? order.findLast(stays) ?? null);
}

const steps = trashSteps(
  async (ids) => {
    await takeOffList(ids, () => invoke("lorebook.trash", { ids }));
    return `Moved ${await nameAll(ids)} to the trash.`;
  },
  async (ids) => {
    await invoke("lorebook.restore", { ids });
    showArrival(ids[0] ?? null);
    return `Restored ${await nameAll(ids)}.`;
  },
);

export const trashLorebook = (id: string): Promise<void> => undoOrder.perform(() => steps.trash([id]));
export const restoreLorebook = (id: string): Promise<void> => steps.restore([id]);

export const lorebookArrivalOf = steps.arrivalOf;

export function askToPurge(lorebooks: LorebookSummary[]): void {
  useLorebookPlace.setState({ purging: lorebooks });
}

export async function purgeLorebooks(ids: string[]): Promise<void> {
  await takeOffList(ids, () => invoke("lorebook.purge", { ids }));
  forgetSteps(ids);
  toast(`Deleted ${countOf(ids.length, "lorebook")} for good.`);
}

export async function createLorebook(): Promise<void> {
  let id: string | undefined;
  // What is typed from now on is the new lorebook's name.
  leaveField();
  const stopCatching = catchTyping((box) => useLorebook.getState().id === id && box.ariaLabel === NAME_LABEL);
  try {
    await undoOrder.perform(async () => {
      id = await invoke("lorebook.create", {});
      useLorebookPlace.setState({ unnamedId: id });
      showArrival(id);
      return steps.arrivalOf([id]);
    });
  } catch (error) {
    stopCatching();
    throw error;
  }
}

export function duplicateLorebook(id: string): Promise<void> {
  return undoOrder.perform(async () => {
    const copies = await invoke("lorebook.duplicate", { ids: [id] });
    showArrival(copies[0] ?? null);
    toast("Duplicated. You are now editing the copy.");
    return steps.arrivalOf(copies);
  });
}

export function exportLorebook(lorebook: { id: string; name: string }): void {
  showTransfer({ kind: "lorebook", id: lorebook.id, name: lorebookName(lorebook) });
}

/** Undoing it puts each link back as it was: in its place, and in its variant. */
export function relink(id: string, { link, unlink }: Record<"link" | "unlink", string[]>): Promise<void> {
  const ids = [...link, ...unlink];
  const drafts = async () =>
    new Map(
      await Promise.all(ids.map(async (id) => [id, (await invoke("persona.load", { id })).draft] as const)),
    );
  return undoOrder.perform(async () => {
    await saveAll();
    const before = await drafts();
    await invoke("lorebook.link", { id, personas: link });
    await invoke("lorebook.unlink", { id, personas: unlink });
    const after = await drafts();
    const done = [
      link.length && `Linked ${countOf(link.length)}.`,
      unlink.length && `Unlinked ${countOf(unlink.length)}.`,
    ];
    return offerUndo(done.filter(Boolean).join(" "), {
      ids,
      async take(direction, left) {
        const [from, to] = direction === "undo" ? [after, before] : [before, after];
        await saveAll();
        for (const persona of left) {
          const { draft: present, revision } = await invoke("persona.load", { id: persona });
          const draft = carryOver(from.get(persona), to.get(persona), present);
          if (draft) await invoke("persona.save", { id: persona, draft, revision });
          else
            toast(
              `The lorebooks of ${displayName(present.body.name)} have changed since, and stay as they are.`,
              { tone: "warning" },
            );
        }
        openLorebook(id);
      },
    });
  });
}
