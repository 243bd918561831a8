/** Changes to tags, folders and favourites. They are saved at once, and each is one undo step. */
import { groupBy, isEqual, keyBy } from "es-toolkit";
import type { Filed, Organisation } from "../../shared/library/shelf.ts";
import { countOf } from "../../shared/library/wording.ts";
import { offerUndo } from "../actions/offer-undo.ts";
import { invoke } from "../bridge.ts";
import { type Step, undoOrder } from "../documents/undo-order.ts";
import { goToPersona } from "../editor/draft-store.ts";
import { pointAt } from "../ui/point-at.ts";
import { toast } from "../ui/toast.ts";
import { asKnown, refiling, subjectOf } from "./filing-changes.ts";
import { type Group, showScope, useShelf } from "./shelf-store.ts";

type Filings = Record<string, Filed>;

const filingsOf = async (ids: string[]): Promise<Filings> =>
  keyBy(await invoke("shelf.filing", { ids }), ({ id }) => id);

async function knownNames(kind: Group["kind"]): Promise<string[]> {
  const { folders, tags } = await invoke("library.overview");
  return (kind === "folder" ? folders : tags).map(({ name }) => name);
}

async function refile(present: Filed[], from: Filings, to: Filings): Promise<void> {
  const moves = present.flatMap((filed) => {
    const [start, end] = [from[filed.id], to[filed.id]];
    return start && end ? { id: filed.id, changes: refiling(start, end, filed) } : [];
  });
  for (const alike of Object.values(groupBy(moves, ({ changes }) => JSON.stringify(changes)))) {
    await invoke("persona.organise", { ids: alike.map(({ id }) => id), changes: alike[0]?.changes ?? {} });
  }
}

function show(personas: Filed[]): void {
  const { openId } = useShelf.getState();
  const shown = personas.find(({ id }) => id === openId) ?? personas.find(({ trashed }) => !trashed);
  if (shown) goToPersona(shown.id);
  const bar = document.querySelector<HTMLElement>("[data-filing]");
  if (bar && shown?.id === openId) pointAt(bar);
}

/** Makes the change, and gives the step that takes it back. */
async function file(ids: string[], changes: Organisation): Promise<Step | undefined> {
  const before = await filingsOf(ids);
  await invoke("persona.organise", { ids, changes });
  const after = await filingsOf(ids);
  const changed = ids.filter((id) => !isEqual(before[id], after[id]));
  if (!changed.length) return undefined;
  const what = "folder" in changes ? "folder" : "favourite" in changes ? "star" : "tags";
  return {
    ids: changed,
    async take(direction, left) {
      const present = await invoke("shelf.filing", { ids: left });
      await (direction === "undo" ? refile(present, after, before) : refile(present, before, after));
      show(present);
      toast(`${direction === "undo" ? "Undid" : "Redid"} a change to the ${what} of ${subjectOf(present)}.`);
    },
  };
}

export function organise(ids: string[], changes: Organisation): Promise<void> {
  return undoOrder.perform(() => file(ids, changes));
}

export function toggleFavourite(ids: string[]): Promise<void> {
  return undoOrder.perform(async () => {
    const filed = await invoke("shelf.filing", { ids });
    return file(ids, { favourite: filed.some(({ favourite }) => !favourite) });
  });
}

export function moveToTypedFolder(ids: string[], typed: string): Promise<void> {
  return undoOrder.perform(async () => file(ids, { folder: asKnown(typed, await knownNames("folder")) }));
}

/** Those in the trash count too, or restoring one would bring the old name back. */
async function membersOf({ kind, name }: Group): Promise<string[]> {
  const trashed = await invoke("shelf.filing", {
    ids: await invoke("shelf.ids", { scope: { kind: "trash" } }),
  });
  const inTrash = trashed.filter(({ folder, tags }) => (kind === "folder" ? [folder] : tags).includes(name));
  return [...(await invoke("shelf.ids", { scope: { kind, name } })), ...inTrash.map(({ id }) => id)];
}

/** Renames a folder or a tag on every persona that has it; null takes it off them. */
export function renameGroup(group: Group, typed: string | null): Promise<void> {
  return undoOrder.perform(async () => {
    const { scope } = useShelf.getState();
    const others = (await knownNames(group.kind)).filter((known) => known !== group.name);
    const name = typed && asKnown(typed, others);
    const step = await file(
      await membersOf(group),
      group.kind === "folder" ? { folder: name } : { removeTags: [group.name], addTags: name ? [name] : [] },
    );
    if (name && isEqual(scope, group)) showScope({ ...group, name });
    if (name || !step) return step;
    return offerUndo(`Removed the ${group.kind} from ${countOf(step.ids.length)}.`, step);
  });
}
