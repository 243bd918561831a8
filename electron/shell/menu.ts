import { app, type MenuItemConstructorOptions as Item, Menu, shell as system } from "electron";
import { COMMANDS, type CommandId, shortcutOf } from "../../shared/ipc/commands.ts";
import type { Log } from "../files/log.ts";
import { assetPath } from "../resources.ts";

const isMac = process.platform === "darwin";
const separator: Item = { type: "separator" };

export function installMenu(home: string, log: Log, onCommand: (id: CommandId) => void): void {
  const commands = (...ids: CommandId[]): Item[] =>
    ids.map((id) => ({
      id,
      label: COMMANDS[id].label,
      accelerator: shortcutOf(id),
      click: () => onCommand(id),
    }));
  const openLog = (): Promise<string> => {
    // Also makes sure that there is a file to open.
    log.info(
      `Persona Studio ${app.getVersion()}, Electron ${process.versions.electron}, ${process.platform}`,
    );
    return system.openPath(log.path);
  };

  const application: Item = {
    label: app.name,
    submenu: [
      { role: "about" },
      separator,
      ...commands("settings"),
      separator,
      { role: "services" },
      separator,
      { role: "hide" },
      { role: "hideOthers" },
      { role: "unhide" },
      separator,
      { role: "quit" },
    ],
  };
  const file: Item[] = [
    ...commands("new", "new-from-template", "import", "import-folder"),
    separator,
    ...commands("save", "export", "send-to-sillytavern"),
    separator,
    ...commands("sync", "connect", "show-connections"),
    separator,
    ...commands("backup", "restore-backup", "check-library", "find-duplicates"),
    separator,
    ...(isMac
      ? [{ role: "close" } as const]
      : [...commands("settings"), separator, { role: "quit" } as const]),
  ];
  const edit: Item[] = [
    ...commands("undo", "redo"),
    separator,
    { role: "cut" },
    { role: "copy" },
    { role: "paste" },
    { role: "selectAll" },
    separator,
    ...commands("search", "replace"),
  ];
  const persona: Item[] = [
    ...commands(
      "writing-help",
      "choose-portrait",
      "split-sections",
      "merge-sections",
      "save-template",
      "copy-text",
      "history",
    ),
    separator,
    ...commands("new-block", "new-variant", "next-variant", "previous-variant", "combine"),
    separator,
    ...commands("next-persona", "previous-persona"),
    separator,
    ...commands("favourite", "tag", "folder", "duplicate", "merge", "trash", "restore"),
  ];
  const lorebook: Item[] = [
    ...commands("new-lorebook", "new-entry", "move-to-lore"),
    separator,
    ...commands("link-lorebook", "test-lorebook"),
  ];
  const view: Item[] = [
    ...commands("palette"),
    separator,
    ...commands(
      "show-persona",
      "show-board",
      "show-preview",
      "try-out",
      "show-apps",
      "show-lore",
      "show-lorebooks",
    ),
    separator,
    ...commands("next-lens", "previous-lens", "compare"),
    separator,
    ...commands("gallery", "toggle-view", "toggle-pane"),
    separator,
    { role: "resetZoom" },
    { role: "zoomIn", accelerator: "CmdOrCtrl+=" },
    { role: "zoomOut" },
    separator,
    { role: "togglefullscreen" },
    ...(app.isPackaged ? [] : [{ role: "toggleDevTools" } as const]),
  ];
  const help: Item[] = [
    { id: "open-library", label: "Open Library Folder", click: () => system.openPath(home) },
    { id: "open-log", label: "Open Error Log", click: openLog },
    ...(isMac ? [] : [separator, { role: "about" } as const]),
  ];

  app.setAboutPanelOptions({
    applicationName: app.name,
    applicationVersion: app.getVersion(),
    copyright: "MIT licence. Works offline, with no account and no telemetry.",
    iconPath: assetPath("icons", "icon.png"),
  });
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [application] : []),
      { label: "&File", submenu: file },
      { label: "&Edit", submenu: edit },
      { label: "&Persona", submenu: persona },
      { label: "&Lorebook", submenu: lorebook },
      { label: "&View", submenu: view },
      ...(isMac ? [{ role: "windowMenu" } as const] : []),
      { label: "&Help", role: "help", submenu: help },
    ]),
  );
}
