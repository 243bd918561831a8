import { join } from "node:path";
import { app, type BrowserWindow } from "electron";
import type { Log } from "../files/log.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { Library } from "../library/library.ts";
import { builtPath } from "../resources.ts";
import { type FileDialogs, fileDialogs } from "./dialogs.ts";
import { Grants } from "./grants.ts";
import { forkedImaging } from "./imaging-process.ts";
import type { PageLink } from "./page-link.ts";
import type { Shell } from "./shell.ts";

/** What every table of handlers is given. */
export interface ShellContext {
  home: string;
  library: Library;
  imaging: Imaging;
  grants: Grants;
  dialogs: FileDialogs;
  log: Log;
  emit: PageLink["emit"];
  window(): BrowserWindow;
  /** Runs once the window has closed, latest task first, so the library is still open for it. */
  onQuit(task: () => unknown): void;
}

export async function createContext({ home, log, window, page, onQuit }: Shell): Promise<ShellContext> {
  const grants = new Grants(join(app.getPath("userData"), "pasted"));
  onQuit(() => grants.clearSpool());
  const imaging = forkedImaging(builtPath("imaging-worker.js"));
  onQuit(() => imaging.stop());
  const library = await Library.open(home);
  onQuit(() => library.close());
  return {
    home,
    library,
    imaging,
    grants,
    dialogs: fileDialogs(window),
    log,
    emit: (name, payload) => page.emit(name, payload),
    window: () => window,
    onQuit,
  };
}
