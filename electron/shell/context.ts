import { join } from "node:path";
import { app, type BrowserWindow } from "electron";
import type { Log } from "../files/log.ts";
import { Library } from "../library/library.ts";
import { type Keyring, KeyStore } from "../llm/key-store.ts";
import { builtPath } from "../resources.ts";
import type { Studio } from "../use-cases/use-case.ts";
import { type FileDialogs, fileDialogs } from "./dialogs.ts";
import { Grants } from "./grants.ts";
import { forkedImaging } from "./imaging-process.ts";
import { systemKeyring } from "./keyring.ts";
import { PageThumbnails } from "./page-thumbnails.ts";
import type { Shell } from "./shell.ts";
import { systemFetch } from "./system-fetch.ts";

/** What every table of handlers is given. */
export interface ShellContext extends Studio {
  keys: KeyStore;
  keyring: Keyring;
  grants: Grants;
  dialogs: FileDialogs;
  thumbnails: PageThumbnails;
  log: Log;
  work: Shell["work"];
  window(): BrowserWindow;
}

export async function createContext(shell: Shell): Promise<ShellContext> {
  const { home, log, window, page, work, onQuit } = shell;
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
    env: process.env,
    keyring: systemKeyring,
    keys: new KeyStore(join(app.getPath("userData"), "api-keys.json"), systemKeyring),
    fetch: systemFetch,
    grants,
    dialogs: fileDialogs(window, home),
    thumbnails: new PageThumbnails(shell),
    log,
    work,
    emit: (name, payload) => page.emit(name, payload),
    window: () => window,
    onQuit,
  };
}
