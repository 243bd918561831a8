/** Everything that crosses between the page and main. Both ends are derived from these tables. */

import type { z } from "zod";
import { type AppEvents, appCalls } from "./app.ts";
import { type AssistEvents, assistCalls } from "./assist.ts";
import { type BoardEvents, boardCalls } from "./board.ts";
import { type ConnectionEvents, connectionCalls } from "./connections.ts";
import type { Call, Grant, Outcome } from "./declare.ts";
import { draftCalls } from "./drafts.ts";
import { type LibraryEvents, libraryCalls } from "./library.ts";
import { linkCalls } from "./links.ts";
import { type LorebookEvents, lorebookCalls } from "./lorebooks.ts";
import { type ModelEvents, modelCalls } from "./models.ts";
import { type PortraitEvents, portraitCalls } from "./portrait.ts";
import { type SafekeepingEvents, safekeepingCalls } from "./safekeeping.ts";
import { type TransferEvents, transferCalls } from "./transfer.ts";
import { variantCalls } from "./variants.ts";
import { writingCalls } from "./writing.ts";

export const calls = {
  ...appCalls,
  ...libraryCalls,
  ...safekeepingCalls,
  ...draftCalls,
  ...portraitCalls,
  ...transferCalls,
  ...linkCalls,
  ...connectionCalls,
  ...lorebookCalls,
  ...variantCalls,
  ...writingCalls,
  ...boardCalls,
  ...modelCalls,
  ...assistCalls,
};

export type CallName = keyof typeof calls;
export type InputOf<Name extends CallName> = z.input<(typeof calls)[Name]["input"]>;
export type OutputOf<Name extends CallName> =
  (typeof calls)[Name] extends Call<z.ZodType, infer Output> ? Output : never;

export type Events = AppEvents &
  LibraryEvents &
  LorebookEvents &
  PortraitEvents &
  SafekeepingEvents &
  TransferEvents &
  ConnectionEvents &
  BoardEvents &
  AssistEvents &
  ModelEvents;

/** Main's side of one table of calls. */
export type Handlers<Table extends Record<string, Call>> = {
  [Name in keyof Table]: Table[Name] extends Call<infer Input, infer Output>
    ? (input: z.output<Input>) => Output | Promise<Output>
    : never;
};

/** What the preload puts on `window.studio`. */
export interface StudioBridge {
  invoke<Name extends CallName>(name: Name, input: InputOf<Name>): Promise<Outcome<OutputOf<Name>>>;
  on<Name extends keyof Events>(name: Name, listener: (payload: Events[Name]) => void): () => void;
  /** Hands dropped or pasted files to main: by path when they are on disk, else by their bytes. */
  grant(files: File[]): Promise<Outcome<Grant[]>>;
}
