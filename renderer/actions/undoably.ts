/** Undo steps for what main does to whole personas: merges, updates and the like. */
import { invoke } from "../bridge.ts";
import { type Step, undoOrder } from "../documents/undo-order.ts";
import { useLayout } from "../layout/layout-store.ts";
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
  /** Said afterwards, with a button that takes it back. */
  done?(result: Result): string;
}

export async function undoably<Result>({ name, ids, run, made, done }: Undoable<Result>): Promise<Result> {
  const step = await invoke("undo.begin", { ids });
  const result = await run();
  const changed = await invoke("undo.end", { step, made: made?.(result) ?? [] });
  const undoable: Step = {
    ids: changed,
    async take(direction) {
      await invoke("undo.take", { step, direction });
      const concerned = [...changed, ...ids];
      const filed = await invoke("shelf.filing", { ids: concerned });
      const onShelf = new Set(filed.flatMap(({ id, trashed }) => (trashed ? [] : id)));
      const shown = concerned.find((id) => onShelf.has(id));
      useLayout.setState({ place: "personas" });
      openPersona(shown ?? null, { isBrowsing: true });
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
