import { app, clipboard } from "electron";
import type { appCalls } from "../../../shared/ipc/app.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { Shell } from "../shell.ts";
import type { Spelling } from "../spelling/spelling.ts";

export function appHandlers(shell: Shell, spelling: Spelling): Handlers<typeof appCalls> {
  const { home, log, page, closeGuard, windowState } = shell;
  return {
    "app.info": () => ({ version: app.getVersion(), home, theme: windowState.theme }),
    "app.setTheme": ({ theme }) => windowState.setTheme(theme),
    "app.copyText": ({ text }) => clipboard.writeText(text),
    "app.misspelt": ({ words }) => spelling.misspelt(words),
    "app.listening": ({ event }) => page.noteListener(event),
    "app.readyToClose": ({ problem }) => closeGuard.pageAnswered(problem),
    "app.logError": (fault) => log.error("The page threw", Object.assign(new Error(), fault)),
  };
}
