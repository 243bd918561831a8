import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { app, type BrowserWindow, dialog, type OpenDialogOptions, type SaveDialogOptions } from "electron";
import { type DialogTopic, lastFolders } from "./last-folders.ts";

type OpenOptions = Omit<OpenDialogOptions, "properties" | "defaultPath"> & { about: DialogTopic };
/** `defaultPath` is the file's name alone. */
type SaveOptions = SaveDialogOptions & { about: DialogTopic; defaultPath: string };

/** The system's file dialogs. Cancelling gives an empty list, or undefined. */
export interface FileDialogs {
  openFiles(options: OpenOptions): Promise<string[]>;
  openFile(options: OpenOptions): Promise<string | undefined>;
  openFolder(options: OpenOptions): Promise<string | undefined>;
  /** The system has already asked before a path that exists is returned. */
  saveFile(options: SaveOptions): Promise<string | undefined>;
}

/** Each starts where the last of its topic ended. Since Electron 43 the system no longer sees to that. */
export function fileDialogs(window: BrowserWindow, home: string): FileDialogs {
  const folders = lastFolders(home);

  async function startOf(topic: DialogTopic): Promise<string> {
    const last = (await folders.read())[topic];
    return last && existsSync(last) ? last : app.getPath("downloads");
  }

  async function open(
    { about, ...options }: OpenOptions,
    properties: NonNullable<OpenDialogOptions["properties"]>,
  ): Promise<string[]> {
    const defaultPath = await startOf(about);
    const { filePaths } = await dialog.showOpenDialog(window, { ...options, properties, defaultPath });
    const [first] = filePaths;
    if (first) await folders.remember({ [about]: properties.includes("openFile") ? dirname(first) : first });
    return filePaths;
  }

  return {
    openFiles: (options) => open(options, ["openFile", "multiSelections"]),
    openFile: async (options) => (await open(options, ["openFile"]))[0],
    openFolder: async (options) => (await open(options, ["openDirectory", "createDirectory"]))[0],
    async saveFile({ about, ...options }) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        ...options,
        defaultPath: join(await startOf(about), options.defaultPath),
        properties: ["createDirectory", "showOverwriteConfirmation"],
      });
      if (canceled) return undefined;
      await folders.remember({ [about]: dirname(filePath) });
      return filePath;
    },
  };
}
