import { watchFile } from "node:fs";
import { BrowserWindow, nativeTheme } from "electron";
import { APP_ORIGIN } from "../../shared/ipc/asset-urls.ts";
import type { Log } from "../files/log.ts";
import { assetPath, builtPath } from "../resources.ts";
import { confinePage } from "./confinement.ts";
import { recoverFromCrashes } from "./crash-recovery.ts";
import type { WindowState } from "./window-state.ts";

function reloadOnRebuild(window: BrowserWindow): void {
  watchFile(builtPath("renderer/index.html"), { interval: 300 }, ({ size }) => {
    if (size > 0) window.webContents.reload();
  });
}

export function createWindow(state: WindowState, log: Log): BrowserWindow {
  nativeTheme.themeSource = state.theme;
  const window = new BrowserWindow({
    ...state.bounds(),
    minWidth: 900,
    minHeight: 600,
    title: "Persona Studio",
    // The other systems take the icon from the package.
    ...(process.platform === "linux" && { icon: assetPath("icons", "icon.png") }),
    backgroundColor: nativeTheme.shouldUseDarkColors ? "#1a1a1d" : "#fdfcfb",
    webPreferences: {
      preload: builtPath("preload.cjs"),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: process.platform === "darwin",
    },
  });
  state.track(window);
  confinePage(window.webContents);
  recoverFromCrashes(window, log);
  // Set by `npm run dev`.
  if (process.env.PERSONA_STUDIO_RELOAD) reloadOnRebuild(window);
  window.loadURL(`${APP_ORIGIN}/`).catch((error) => log.error("The page did not load", error));
  return window;
}
