import { type BrowserWindow, dialog, type OpenDialogOptions, type SaveDialogOptions } from "electron";

type OpenOptions = Omit<OpenDialogOptions, "properties">;

/** The system's file dialogs. Cancelling gives an empty list, or undefined. */
export interface FileDialogs {
  openFiles(options?: OpenOptions): Promise<string[]>;
  openFile(options?: OpenOptions): Promise<string | undefined>;
  openFolder(options?: OpenOptions): Promise<string | undefined>;
  /** The system has already asked before a path that exists is returned. */
  saveFile(options?: SaveDialogOptions): Promise<string | undefined>;
}

export function fileDialogs(window: BrowserWindow): FileDialogs {
  const open = async (options: OpenDialogOptions): Promise<string[]> =>
    (await dialog.showOpenDialog(window, options)).filePaths;
  return {
    openFiles: (options) => open({ ...options, properties: ["openFile", "multiSelections"] }),
    openFile: async (options) => (await open({ ...options, properties: ["openFile"] }))[0],
    openFolder: async (options) =>
      (await open({ ...options, properties: ["openDirectory", "createDirectory"] }))[0],
    async saveFile(options) {
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        ...options,
        properties: ["createDirectory", "showOverwriteConfirmation"],
      });
      return canceled ? undefined : filePath;
    },
  };
}
