import { ChevronRight, type LucideIcon, Search } from "lucide-react";
import { flushSync } from "react-dom";
import { COMMAND_IDS, COMMANDS, shortcutLabel } from "../../shared/ipc/commands.ts";
import { foldText, searchTerms } from "../../shared/library/search-text.ts";
import { canRunCommand, runCommand } from "../actions/commands.ts";
import { isMac } from "../bridge.ts";
import { showPlace } from "../layout/layout-store.ts";
import { FIXED_SCOPES, groupsOf, SCOPE_ICONS, scopeKey, scopeLabel } from "../shelf/scopes.ts";
import { showScope, useShelf } from "../shelf/shelf-store.ts";
import { COMMAND_ICONS } from "./command-icons.ts";

export interface PaletteAction {
  key: string;
  label: string;
  icon: LucideIcon;
  hint?: string;
  /** Takes something away, so it is listed last and is never what a bare Enter runs. */
  isDestructive?: boolean;
  run: () => unknown;
}

/** Other words for an action, by its key. Only a whole one counts: "Del" may be the start of Delia. */
const OTHER_WORDS: Record<string, string[]> = {
  trash: ["delete", "remove"],
  restore: ["undelete", "recover"],
  folder: ["move"],
  favourite: ["favorite", "star"],
  "favourites Favourites": ["favorite", "favorites"],
  settings: ["preferences", "options", "theme"],
  "choose-portrait": ["avatar", "picture"],
  "writing-help": ["ai", "draft", "rewrite", "expand", "shorten", "translate", "critique"],
  "show-preview": ["prompt", "preview"],
};

export function commandActions(): PaletteAction[] {
  return COMMAND_IDS.filter((id) => id !== "palette" && canRunCommand(id)).map((id) => ({
    key: id,
    label: COMMANDS[id].label,
    icon: COMMAND_ICONS[id] ?? ChevronRight,
    hint: shortcutLabel(id, isMac),
    isDestructive: id === "trash",
    run: () => runCommand(id),
  }));
}

export function scopeActions(): PaletteAction[] {
  return [...FIXED_SCOPES, ...groupsOf(useShelf.getState().overview)].map((scope) => ({
    key: scopeKey(scope),
    label: scopeLabel(scope),
    icon: SCOPE_ICONS[scope.kind],
    run: () => showScope(scope),
  }));
}

/** Stands first when nothing else that is harmless matches. */
export function searchAction(search: string): PaletteAction {
  return {
    key: "search the shelf",
    label: `Search the shelf for “${search}”`,
    icon: Search,
    run() {
      useShelf.setState({ search, selectedIds: [] });
      flushSync(() => showPlace("personas"));
      runCommand("search");
    },
  };
}

/**
 * Matches at the start of words, so that the first letters of a name do not bring up half of the commands.
 * The key counts too: "backup" finds "Back Up Library".
 */
export function matching(actions: PaletteAction[], search: string): PaletteAction[] {
  const terms = searchTerms(search);
  return actions.filter(({ label, key }) =>
    terms.every(
      (term) => foldText(` ${label} ${key}`).includes(` ${term}`) || OTHER_WORDS[key]?.includes(term),
    ),
  );
}
