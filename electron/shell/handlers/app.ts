import { app, clipboard } from "electron";
import type { appCalls } from "../../../shared/ipc/app.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { Shell } from "../shell.ts";

export function appHandlers({ home, log, page, closeGuard, windowState }: Shell): Handlers<typeof appCalls> {
  return {
    "app.info": () => ({ version: app.getVersion(), home, theme: windowState.theme }),
    "app.setTheme": ({ theme }) => windowState.setTheme(theme),
    "app.copyText": ({ text }) => clipboard.writeText(text),
    "app.listening": ({ event }) => page.noteListener(event),
    "app.readyToClose": ({ problem }) => void closeGuard.pageAnswered(problem),
    "app.logError": (fault) => log.error("The page threw", Object.assign(new Error(), fault)),
  };
}
