import { BrowserWindow, nativeTheme } from "electron";
import { APP_ORIGIN } from "../../shared/asset-urls.ts";
import type { Log } from "../log.ts";
import { builtPath } from "../resources.ts";
import { confinePage } from "./confinement.ts";
import type { WindowState } from "./window-state.ts";

export function createWindow(state: WindowState, log: Log): BrowserWindow {
  nativeTheme.themeSource = state.theme;
  const window = new BrowserWindow({
    ...state.bounds(),
    minWidth: 900,
    minHeight: 600,
    title: "Persona Studio",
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
  window.loadURL(`${APP_ORIGIN}/`).catch((error) => log.error("The page did not load", error));
  return window;
}
