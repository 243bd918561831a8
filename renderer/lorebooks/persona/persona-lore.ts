/** Steps that change the open persona and a lorebook together, and are undone together. */
import { differenceBy } from "es-toolkit";
import { type LorebookEntry, titleOf } from "../../../shared/lorebook/entry.ts";
import { newLorebook } from "../../../shared/lorebook/lorebook.ts";
import { withLorebook } from "../../../shared/lorebook/lorebook-refs.ts";
import type { PersonaDraft } from "../../../shared/persona/persona.ts";
import { editThrough } from "../../../shared/persona/variants.ts";
import { invoke } from "../../bridge.ts";
import { carryOver } from "../../documents/carry-over.ts";
import { type Direction, undoOrder } from "../../documents/undo-order.ts";
import { saveAll } from "../../documents/unsaved.ts";
import { editWholeWithinStep, useDraft } from "../../editor/draft-store.ts";
import { toast } from "../../ui/toast.ts";
import { noteLorebookChanges } from "../lorebook-store.ts";

/** Gives the entries as they were. */
async function changeStored(
  id: string,
  change: (entries: LorebookEntry[]) => LorebookEntry[],
): Promise<LorebookEntry[]> {
  await saveAll();
  const { draft, revision } = await invoke("lorebook.load", { id });
  await invoke("lorebook.save", { id, revision, draft: { ...draft, entries: change(draft.entries) } });
  await noteLorebookChanges([id]);
  return draft.entries;
}

/** Sets the text of a stored entry as one undo step. What else has changed in it meanwhile stays. */
export function performEntryEdit(id: string, entry: LorebookEntry, text: string): Promise<void> {
  const move = (from: string, to: string): Promise<unknown> =>
    changeStored(id, (entries) => {
      const present = entries.find((other) => other.id === entry.id);
      const content = present && carryOver(from, to, present.content);
      if (content === undefined)
        throw new Error(`“${titleOf(entry)}” has changed since, so it stays as it is.`);
      return entries.map((other) => (other === present ? { ...other, content } : other));
    });
  return undoOrder.perform(async () => {
    await move(entry.content, text);
    return {
      ids: [id],
      async take(direction) {
        await (direction === "undo" ? move(text, entry.content) : move(entry.content, text));
        toast(`${direction === "undo" ? "Undid" : "Redid"} the edit to “${titleOf(entry)}”.`);
      },
    };
  });
}

interface LoreStep {
  /** Without an id, it is made. */
  lorebook: { id?: string; name: string };
  entries?: LorebookEntry[];
  change(whole: PersonaDraft, lorebook: { id: string; name: string }): PersonaDraft;
}

/** The change that only links the step's lorebook, in one variant or in the base. */
export function linkingIn(variant: string | undefined): LoreStep["change"] {
  return (whole, lorebook) => editThrough(whole, variant, (plain) => withLorebook(plain, lorebook));
}

/** A text is always saved in its new home before it leaves its old one, so that a crash cannot lose it. */
export function performLoreStep({
  lorebook: { id: known, name },
  entries: added = [],
  change,
}: LoreStep): Promise<void> {
  const persona = useDraft.getState().id;
  return undoOrder.perform(async () => {
    const id = known ?? (await invoke("lorebook.create", { draft: newLorebook(name) }));
    let given = added;
    const isOurs = (other: LorebookEntry): boolean => added.some((entry) => entry.id === other.id);
    async function giveEntries(): Promise<void> {
      if (given.length)
        await changeStored(id, (entries) => [
          ...entries,
          ...differenceBy(given, entries, (entry) => entry.id),
        ]);
    }
    async function takeBack(): Promise<void> {
      const entries = await changeStored(id, (all) => all.filter((other) => !isOurs(other)));
      given = given.map((entry) => entries.find((other) => other.id === entry.id) ?? entry);
      if (!known && entries.every(isOurs)) await invoke("lorebook.trash", { ids: [id] });
    }

    let takeInPersona: (direction: Direction) => Promise<void>;
    try {
      await giveEntries();
      if (!persona || useDraft.getState().id !== persona) throw new Error("The persona is no longer open.");
      takeInPersona = editWholeWithinStep((whole) => change(whole, { id, name }));
    } catch (error) {
      await takeBack().catch(() => undefined);
      throw error;
    }
    return {
      ids: [persona],
      async take(direction) {
        if (direction === "undo") return takeInPersona(direction).then(takeBack);
        if (!known) await invoke("lorebook.restore", { ids: [id] });
        await giveEntries();
        await takeInPersona(direction);
      },
    };
  });
}
