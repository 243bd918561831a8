import { upperFirst } from "es-toolkit";

interface CommandInfo {
  label: string;
  /** An Electron accelerator. */
  shortcut?: string;
}

/** What the menus can ask of the page. Each reaches it as the `command` event. */
export const COMMANDS = {
  new: { label: "New Persona", shortcut: "CmdOrCtrl+N" },
  duplicate: { label: "Duplicate", shortcut: "CmdOrCtrl+D" },
  merge: { label: "Merge with…" },
  "find-duplicates": { label: "Find Duplicates…" },
  "new-from-template": { label: "New from Template…", shortcut: "CmdOrCtrl+Shift+N" },
  trash: { label: "Move to Trash" },
  restore: { label: "Restore from Trash" },
  tag: { label: "Tags…" },
  folder: { label: "Put in Folder…" },
  favourite: { label: "Toggle Favourite" },
  "choose-portrait": { label: "Choose Portrait…" },
  "split-sections": { label: "Split into Sections…" },
  "merge-sections": { label: "Merge Sections into Text…" },
  "writing-help": { label: "Writing Help", shortcut: "CmdOrCtrl+I" },
  "new-block": { label: "Add a Block" },
  "new-variant": { label: "Add a Variant…" },
  "next-variant": { label: "Next Variant", shortcut: "CmdOrCtrl+J" },
  "previous-variant": { label: "Previous Variant", shortcut: "CmdOrCtrl+Shift+J" },
  combine: { label: "Turn into Variants…" },
  "new-lorebook": { label: "New Lorebook" },
  "new-entry": { label: "Add an Entry", shortcut: "CmdOrCtrl+Enter" },
  "move-to-lore": { label: "Move Selection to a Lorebook…", shortcut: "CmdOrCtrl+Shift+M" },
  "link-lorebook": { label: "Link to Personas…" },
  "test-lorebook": { label: "Test a Message", shortcut: "CmdOrCtrl+T" },
  "next-persona": { label: "Next Persona", shortcut: "CmdOrCtrl+PageDown" },
  "previous-persona": { label: "Previous Persona", shortcut: "CmdOrCtrl+PageUp" },
  "next-lens": { label: "Write for Next App", shortcut: "CmdOrCtrl+L" },
  "previous-lens": { label: "Write for Previous App", shortcut: "CmdOrCtrl+Shift+L" },
  import: { label: "Import Files…", shortcut: "CmdOrCtrl+O" },
  "import-folder": { label: "Import a Folder…", shortcut: "CmdOrCtrl+Shift+O" },
  export: { label: "Export…", shortcut: "CmdOrCtrl+E" },
  "copy-text": { label: "Copy Persona Text", shortcut: "CmdOrCtrl+Shift+C" },
  "send-to-sillytavern": { label: "Send to SillyTavern…" },
  connect: { label: "Connect an App…" },
  sync: { label: "Sync Now", shortcut: "CmdOrCtrl+Shift+S" },
  "show-connections": { label: "Connections" },
  save: { label: "Save Now", shortcut: "CmdOrCtrl+S" },
  backup: { label: "Back Up Library…" },
  "restore-backup": { label: "Restore from Backup…" },
  "check-library": { label: "Check Library" },
  settings: { label: "Settings…", shortcut: "CmdOrCtrl+," },
  undo: { label: "Undo", shortcut: "CmdOrCtrl+Z" },
  redo: { label: "Redo", shortcut: "CmdOrCtrl+Shift+Z" },
  search: { label: "Search Library", shortcut: "CmdOrCtrl+F" },
  replace: { label: "Find and Replace…", shortcut: "CmdOrCtrl+Shift+F" },
  "save-template": { label: "Save as Template…" },
  palette: { label: "Command Palette…", shortcut: "CmdOrCtrl+K" },
  history: { label: "Version History…", shortcut: "CmdOrCtrl+Shift+H" },
  "toggle-view": { label: "Switch List and Grid", shortcut: "CmdOrCtrl+G" },
  gallery: { label: "Gallery", shortcut: "CmdOrCtrl+Shift+G" },
  "toggle-pane": { label: "Show or Hide Side Pane", shortcut: "CmdOrCtrl+\\" },
  compare: { label: "Compare Two Apps…" },
  "show-persona": { label: "Persona", shortcut: "CmdOrCtrl+1" },
  "show-board": { label: "Pictures", shortcut: "CmdOrCtrl+2" },
  "show-preview": { label: "What the Model Sees", shortcut: "CmdOrCtrl+3" },
  "try-out": { label: "Try It Out", shortcut: "CmdOrCtrl+4" },
  "show-apps": { label: "Apps", shortcut: "CmdOrCtrl+5" },
  "show-lore": { label: "Lore of This Persona", shortcut: "CmdOrCtrl+6" },
  "show-lorebooks": { label: "Lorebooks", shortcut: "CmdOrCtrl+7" },
} as const satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof COMMANDS;

export const COMMAND_IDS = Object.keys(COMMANDS) as CommandId[];

export function shortcutOf(id: CommandId): string | undefined {
  const command: CommandInfo = COMMANDS[id];
  return command.shortcut;
}

/** The shortcut as that system writes it: `⇧⌘C` or `Ctrl+Shift+C`. */
export function shortcutLabel(id: CommandId, isMac: boolean): string | undefined {
  const shortcut = shortcutOf(id);
  if (!isMac) return shortcut?.replace("CmdOrCtrl", "Ctrl");
  return shortcut?.replace("CmdOrCtrl+Shift+", "⇧⌘").replace("CmdOrCtrl+", "⌘");
}

type KeyPress = Record<"ctrlKey" | "metaKey" | "shiftKey" | "altKey", boolean> & { key: string };

export function commandForKeys(press: KeyPress, isMac: boolean): CommandId | undefined {
  const [modifier, otherModifier] = isMac ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, press.metaKey];
  // AltGr arrives as Ctrl+Alt on Windows, and types a letter.
  if (!modifier || otherModifier || press.altKey) return undefined;
  const shortcut = `CmdOrCtrl+${press.shiftKey ? "Shift+" : ""}${upperFirst(press.key)}`;
  if (!isMac && shortcut === "CmdOrCtrl+Y") return "redo";
  return COMMAND_IDS.find((id) => shortcutOf(id) === shortcut);
}
