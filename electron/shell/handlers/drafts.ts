import type { draftCalls, Edit, LorebookEdit } from "../../../shared/ipc/drafts.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import { rescueLorebook } from "../../use-cases/lorebooks.ts";
import { savePersona } from "../../use-cases/personas.ts";
import type { ShellContext } from "../context.ts";

export function draftHandlers(context: ShellContext): Handlers<typeof draftCalls> {
  // In memory only: a copy on disk would outlive deleting the persona for good.
  const held = new Map<string, Edit>();
  const lorebooks = new Map<string, LorebookEdit>();
  // A page that has crashed or hung cannot save its own edits as the window closes.
  context.onQuit(() =>
    Promise.allSettled([
      ...[...held.values()].map((edit) => savePersona(context, edit)),
      ...[...lorebooks.values()].map((edit) => rescueLorebook(context, edit)),
    ]),
  );
  return {
    "draft.hold": (edit) => void held.set(edit.id, edit),
    "draft.release": ({ id }) => void (held.delete(id) || lorebooks.delete(id)),
    "draft.held": () => [...held.values()],
    "draft.holdLorebook": (edit) => void lorebooks.set(edit.id, edit),
    "draft.heldLorebooks": () => [...lorebooks.values()],
  };
}
