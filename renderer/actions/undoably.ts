/** Undo steps for what main does to whole records: merges, updates and the like. */
import { difference } from "es-toolkit";
import { invoke } from "../bridge.ts";
import { type Step, undoOrder } from "../documents/undo-order.ts";
import { useLayout } from "../layout/layout-store.ts";
import { showArrival } from "../lorebooks/lorebook-actions.ts";
import { openPersona } from "../shelf/shelf-store.ts";
import { toast } from "../ui/toast.ts";
import { offerUndo } from "./offer-undo.ts";

interface Undoable<Result> {
  /** Follows "Undid", as in "the merge". */
  name: string;
  /** The personas that it may change. Undo opens the first that it did change. */
  ids: string[];
  run(): Promise<Result>;
  /** The personas that it made. */
  made?(result: Result): string[];
  /** The same for lorebooks. One is opened only if no persona changed. */
  lorebooks?: { ids: string[]; made(result: Result): string[] };
  /** Said afterwards, with a button that takes it back. */
  done?(result: Result): string;
}

async function showPersonaAmong(ids: string[]): Promise<void> {
  const filed = await invoke("shelf.filing", { ids });
  const onShelf = new Set(filed.flatMap(({ id, trashed }) => (trashed ? [] : id)));
  useLayout.setState({ place: "personas" });
  openPersona(ids.find((id) => onShelf.has(id)) ?? null, { isBrowsing: true });
}

async function showLorebookAmong(ids: string[]): Promise<void> {
  const onShelf = new Set((await invoke("lorebook.list", { trashed: false })).map(({ id }) => id));
  showArrival(ids.find((id) => onShelf.has(id)) ?? null);
}

export async function undoably<Result>(action: Undoable<Result>): Promise<Result> {
  const { name, ids, run, made, lorebooks, done } = action;
  const knownBooks = lorebooks?.ids ?? [];
  const step = await invoke("undo.begin", { ids: [...ids, ...knownBooks] });
  const result = await run();
  const newBooks = lorebooks?.made(result) ?? [];
  const changed = await invoke("undo.end", { step, made: [...(made?.(result) ?? []), ...newBooks] });
  const books = [...newBooks, ...knownBooks];
  const personas = difference(changed, books);
  const undoable: Step = {
    ids: changed,
    async take(direction) {
      await invoke("undo.take", { step, direction });
      await (personas.length ? showPersonaAmong([...personas, ...ids]) : showLorebookAmong(books));
      toast(`${direction === "undo" ? "Undid" : "Redid"} ${name}.`);
    },
  };
  if (changed.length) undoOrder.record(done ? offerUndo(done(result), undoable) : undoable);
  return result;
}

/** For an action with no way back. The next undo says so, and does not take back an earlier one in its place. */
export function noteFinal(message: string): void {
  undoOrder.record({
    ids: [],
    take() {
      throw new Error(message);
    },
  });
}
