import { useCommand } from "../actions/commands.ts";
import { unlessInDialog } from "../actions/unless-in-dialog.ts";
import { showPlace } from "../layout/layout-store.ts";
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
