import type { Organisation } from "../../shared/library/shelf.ts";
import { countOf } from "../../shared/library/wording.ts";
import { forgetSteps, offerUndo } from "../actions/offer-undo.ts";
import { invoke } from "../bridge.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { leaveField } from "../editor/field-focus.ts";
import { showTab } from "../layout/layout-store.ts";
import { toast } from "../ui/toast.ts";
import { shelfIds } from "./shelf-rows.ts";
import { type Group, openPersona, showScope, useShelf } from "./shelf-store.ts";

/** The new persona joins the folder, tag or favourites in view. */
export async function createPersona(): Promise<void> {
  // What is typed from now on is meant for the new persona, and must not land in the open one.
  leaveField();
  const { scope } = useShelf.getState();
  const id = await invoke("persona.create", {
    folder: scope.kind === "folder" ? scope.name : undefined,
    tags: scope.kind === "tag" ? [scope.name] : [],
    favourite: scope.kind === "favourites",
  });
  showTab("persona");
  openPersona(id);
}

export async function duplicatePersonas(ids: string[]): Promise<void> {
  const copies = await invoke("persona.duplicate", { ids });
  openPersona(copies[0] ?? null);
  useShelf.setState({ selectedIds: copies });
  toast(
    ids.length === 1 ? "Duplicated. You are now editing the copy." : `Duplicated ${countOf(ids.length)}.`,
  );
}

export function organise(ids: string[], changes: Organisation): Promise<void> {
  return invoke("persona.organise", { ids, changes });
}

/** A folder that differs only in letter case is the one meant. */
export function moveToTypedFolder(ids: string[], typed: string): Promise<void> {
  const known = useShelf
    .getState()
    .overview?.folders.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  return organise(ids, { folder: known?.name ?? typed });
}

/** Runs something that takes personas off this shelf, and moves on to the nearest one that stays. */
async function takeOffShelf(ids: string[], remove: () => Promise<void>): Promise<void> {
  const leaving = new Set(ids);
  const order = await shelfIds();
  await remove();
  const { openId } = useShelf.getState();
  if (!openId || !leaving.has(openId)) return useShelf.setState({ selectedIds: [] });
  const at = order.indexOf(openId);
  const stays = (id: string): boolean => !leaving.has(id);
  openPersona(order.slice(at + 1).find(stays) ?? order.findLast(stays) ?? null, { isBrowsing: true });
}

async function toTrash(ids: string[]): Promise<string> {
  await takeOffShelf(ids, () => invoke("persona.trash", { ids }));
  return `Moved ${countOf(ids.length)} to the trash.`;
}

async function fromTrash(ids: string[]): Promise<string> {
  await invoke("persona.restore", { ids });
  if (useShelf.getState().scope.kind === "trash") showScope({ kind: "all" });
  openPersona(ids[0] ?? null);
  return `Restored ${countOf(ids.length)}.`;
}

export function trashPersonas(ids: string[]): Promise<void> {
  return undoOrder.perform(async () =>
    offerUndo(await toTrash(ids), {
      ids,
      take: async (direction, left) => toast(await (direction === "undo" ? fromTrash : toTrash)(left)),
    }),
  );
}

export async function restorePersonas(ids: string[]): Promise<void> {
  toast(await fromTrash(ids));
}

export async function purgePersonas(ids: string[]): Promise<void> {
  let keptWhole: string[] = [];
  await takeOffShelf(ids, async () => {
    keptWhole = await invoke("persona.purge", { ids });
  });
  forgetSteps(ids);
  const done = `Deleted ${countOf(ids.length)} for good.`;
  if (!keptWhole.length) return toast(done);
  const files = keptWhole.join(", ");
  toast(
    `${done} The library's copy of ${files} still holds some of the text, as another persona comes from it too.`,
    {
      tone: "warning",
    },
  );
}

/** Renames a folder or a tag on every persona that has it; null takes it off them. */
export async function renameGroup(group: Group, name: string | null): Promise<void> {
  const { scope } = useShelf.getState();
  const ids = await invoke("shelf.ids", { scope: group });
  const tagging = (from: string | null, to: string | null): Organisation =>
    group.kind === "folder" ? { folder: to } : { removeTags: from ? [from] : [], addTags: to ? [to] : [] };
  await organise(ids, tagging(group.name, name));
  if (name && scope.kind === group.kind && scope.name === group.name) showScope({ ...group, name });
  if (name) return;
  toast(`Removed the ${group.kind} from ${countOf(ids.length)}.`, {
    action: { label: "Undo", run: () => organise(ids, tagging(null, group.name)) },
  });
}
