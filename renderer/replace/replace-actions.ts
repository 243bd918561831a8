import type { InputOf } from "../../shared/ipc/index.ts";
import type { TextChange } from "../../shared/ipc/writing.ts";
import { countOf } from "../../shared/library/wording.ts";
import { offerUndo } from "../actions/offer-undo.ts";
import { invoke } from "../bridge.ts";
import { type Direction, undoOrder } from "../documents/undo-order.ts";
import { toast } from "../ui/toast.ts";

async function replay(changes: TextChange[], direction: Direction): Promise<void> {
  const isUndo = direction === "undo";
  const left = await invoke("text.change", {
    changes: isUndo ? changes.map((change) => ({ ...change, from: change.to, to: change.from })) : changes,
  });
  const verb = isUndo ? "Undid" : "Redid";
  if (!left) return toast(`${verb} the replacement.`);
  const done = left < changes.length ? `${verb} the replacement, but left` : "Left";
  toast(`${done} ${countOf(left, "text")} that changed since. History has the earlier words.`, {
    tone: "warning",
  });
}

/** One undo step, however many personas it reaches. */
export function replaceHits(request: InputOf<"text.replace">): Promise<void> {
  return undoOrder.perform(async () => {
    const { replaced, skipped, changes } = await invoke("text.replace", request);
    if (skipped)
      toast(`Left ${countOf(skipped, "hit")} where the words had changed meanwhile.`, { tone: "warning" });
    const ids = [...new Set(changes.map(({ id }) => id))];
    if (!ids.length) return undefined;
    return offerUndo(`Replaced ${countOf(replaced, "hit")} in ${countOf(ids.length)}.`, {
      ids,
      take: (direction, left) =>
        replay(
          changes.filter(({ id }) => left.includes(id)),
          direction,
        ),
    });
  });
}
