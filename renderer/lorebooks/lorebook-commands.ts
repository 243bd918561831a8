import { useCommand } from "../actions/commands.ts";
import { showPlace } from "../layout/layout-store.ts";
import { unlessInDialog } from "../shelf/library-layer.tsx";
import { createLorebook } from "./lorebook-actions.ts";
import { useLorebookPlace } from "./lorebook-store.ts";

/** Those that work anywhere in the window. */
export function useLorebookCommands(): void {
  useCommand("new-lorebook", unlessInDialog(createLorebook));
  useCommand(
    "show-lorebooks",
    unlessInDialog(() => {
      showPlace("lorebooks");
      useLorebookPlace.setState({ wantsFocus: true });
    }),
  );
}
