import { countOf } from "../../shared/library/wording.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { invoke } from "../bridge.ts";
import { undoOrder } from "../documents/undo-order.ts";
import { useDraft } from "../editor/draft-store.ts";
import { leaveField } from "../editor/field-focus.ts";
import { showTab } from "../layout/layout-store.ts";
import { toast } from "../ui/toast.ts";
import { catchTyping } from "../ui/type-ahead.ts";
import { openPersona, useShelf } from "./shelf-store.ts";
import { arrivalOf } from "./trash-actions.ts";

/** The new persona has no name yet, and joins the folder, tag or favourites in view. */
export async function createPersona(body?: Omit<PersonaDraft["body"], "name">): Promise<void> {
  let id: string | undefined;
  // What is typed from now on is the new persona's name, and must not land in the open one.
  leaveField();
  const stopCatching = catchTyping(
    (box) => useDraft.getState().id === id && box.matches("[data-field=name] *"),
  );
  const { scope } = useShelf.getState();
  try {
    await undoOrder.perform(async () => {
      id = await invoke("persona.create", {
        draft: body && { body: { ...body, name: "" } },
        folder: scope.kind === "folder" ? scope.name : undefined,
        tags: scope.kind === "tag" ? [scope.name] : [],
        favourite: scope.kind === "favourites",
      });
      showTab("persona");
      openPersona(id);
      return arrivalOf([id]);
    });
  } catch (error) {
    stopCatching();
    throw error;
  }
}

export function duplicatePersonas(ids: string[]): Promise<void> {
  return undoOrder.perform(async () => {
    const copies = await invoke("persona.duplicate", { ids });
    openPersona(copies[0] ?? null);
    useShelf.setState({ selectedIds: copies });
    toast(
      ids.length === 1 ? "Duplicated. You are now editing the copy." : `Duplicated ${countOf(ids.length)}.`,
    );
    return arrivalOf(copies);
  });
}
