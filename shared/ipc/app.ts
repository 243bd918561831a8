import { z } from "zod";
import type { CommandId } from "./commands.ts";
import { call, type Grant } from "./declare.ts";

export const theme = z.enum(["system", "light", "dark"]);
export type Theme = z.infer<typeof theme>;

export interface AppInfo {
  version: string;
  /** Where the library is kept. */
  home: string;
  theme: Theme;
}

export const appCalls = {
  "app.info": call().returns<AppInfo>(),
  /** The page follows it through `prefers-color-scheme`. */
  "app.setTheme": call(z.object({ theme })).returns<void>(),
  "app.copyText": call(z.object({ text: z.string() })).returns<void>(),
  /** Asked by the preload for Chromium, as text is typed. */
  "app.misspelt": call(z.object({ words: z.array(z.string()) })).returns<string[]>(),
  /** Events that must not be missed wait in main until the page says this. */
  "app.listening": call(z.object({ event: z.string() })).returns<void>(),
  /** The answer to `app.closing`. With a `problem`, the user is asked before the window closes. */
  "app.readyToClose": call(z.object({ problem: z.string().optional() })).returns<void>(),
  "app.logError": call(
    z.object({ name: z.string().max(100), stack: z.string().max(20_000) }),
  ).returns<void>(),
};

export interface AppEvents {
  command: CommandId;
  "files.opened": Grant[];
  /** `dropsWork`: the user would rather not wait for long work. */
  "app.closing": { dropsWork: boolean };
  /** The long work under way, in words. */
  "app.work": string[];
}
