import { vi } from "vitest";
import { DocumentStore } from "../document-store.ts";

export interface Note {
  title: string;
  text: string;
  margin?: Record<string, string>;
}

/** A store of notes over a pretend disk, where a revision is the note's own JSON. */
export function notebook() {
  const disk = {
    notes: { a: { title: "A", text: "start" }, b: { title: "B", text: "other" } } as Record<string, Note>,
    copies: [] as Note[],
    saves: 0,
    fault: undefined as Error | undefined,
    gate: undefined as Promise<void> | undefined,
  };
  const load = (id: string) => ({
    id,
    draft: disk.notes[id] as Note,
    revision: JSON.stringify(disk.notes[id]),
  });
  async function save({ id, draft, revision }: ReturnType<typeof load>) {
    await disk.gate;
    if (disk.fault) throw disk.fault;
    const stored = load(id);
    const isConflict = revision !== stored.revision;
    if (isConflict) disk.copies.push(stored.draft);
    disk.saves++;
    disk.notes[id] = draft;
    return { revision: load(id).revision, conflictCopy: isConflict ? "copy" : undefined };
  }
  const showChange = vi.fn();
  const store: DocumentStore<Note, ReturnType<typeof load>> = new DocumentStore({
    noun: "note",
    nameOf: ({ title }: Note) => title,
    load: async (id) => load(id),
    saveIfCurrent: async (edit) => (edit.revision === load(edit.id).revision ? save(edit) : null),
    save,
    goTo: (id) => void store.open(id),
    showChange,
  });
  return {
    disk,
    store,
    showChange,
    state: store.useState.getState,
    type: (text: string, group?: string) => store.edit((note) => ({ ...note, text }), group),
    changeOutside(changes: Partial<Note>): Promise<void> {
      disk.notes.a = { ...load("a").draft, ...changes };
      return store.noteChanges(["a"]);
    },
  };
}
