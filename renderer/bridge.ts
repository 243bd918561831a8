/** The page's only way to main. */

import { delay } from "es-toolkit";
import { type CommandId, commandForKeys } from "../shared/ipc/commands.ts";
import type { Grant, Outcome } from "../shared/ipc/declare.ts";
import type { CallName, Events, InputOf, OutputOf, StudioBridge } from "../shared/ipc/index.ts";
import { LONG_WORK } from "../shared/ipc/long-work.ts";
import { savingBefore } from "../shared/ipc/saving.ts";
import { messageOf, StudioError } from "../shared/studio-error.ts";
import { saveAll, unsaved } from "./documents/unsaved.ts";

declare global {
  interface Window {
    studio: StudioBridge;
  }
}

export const isMac = navigator.platform.startsWith("Mac");

/** Main may hold unsaved edits of the page before this one. */
export const isReloaded = performance
  .getEntriesByType("navigation")
  .some((entry) => (entry as PerformanceNavigationTiming).type === "reload");

function unwrap<Value>(outcome: Outcome<Value>, call?: CallName): Value {
  if (outcome.ok) return outcome.value;
  throw new StudioError(outcome.code, outcome.message, { cause: call });
}

/** Fires the name of each call that works. */
const successes = new EventTarget();

/** Calls back once the call that threw `error` has worked after all. */
export function onRecovery(error: unknown, listener: () => void): void {
  const call = error instanceof StudioError && error.cause;
  if (typeof call === "string") successes.addEventListener(call, listener, { once: true });
}

/** The answers to long work that have not come yet. */
const awaited = new Set<Promise<unknown>>();

/** Saves open edits first, so that main acts on what is on screen. */
export async function invoke<Name extends CallName>(
  name: Name,
  ...[input]: undefined extends InputOf<Name> ? [input?: InputOf<Name>] : [input: InputOf<Name>]
): Promise<OutputOf<Name>> {
  const saving = unsaved.size ? savingBefore(name) : "skip";
  if (saving === "require") await saveAll();
  // The editor already shows why a save fails.
  if (saving === "try") await saveAll().catch(() => undefined);
  const answer = window.studio.invoke(name, input as InputOf<Name>);
  if (LONG_WORK[name]) awaited.add(answer);
  const value = unwrap(await answer.finally(() => awaited.delete(answer)), name);
  successes.dispatchEvent(new Event(name));
  return value;
}

/** Returns the function that stops listening. */
export function onEvent<Name extends keyof Events>(
  name: Name,
  listener: (payload: Events[Name]) => void,
): () => void {
  const stop = window.studio.on(name, listener);
  void invoke("app.listening", { event: name });
  return stop;
}

export async function grantFiles(files: Iterable<File>): Promise<Grant[]> {
  return unwrap(await window.studio.grant([...files]));
}

/**
 * Commands from the menus and from their shortcuts. The page takes the keys first, so that a text box's
 * own handling (of undo, say) does not get in ahead of the menu.
 */
export function onCommand(listener: (id: CommandId) => void): () => void {
  const onKeyDown = (event: KeyboardEvent): void => {
    const id = event.defaultPrevented ? undefined : commandForKeys(event, isMac);
    if (!id) return;
    event.preventDefault();
    listener(id);
  };
  window.addEventListener("keydown", onKeyDown);
  const stop = onEvent("command", listener);
  return () => {
    window.removeEventListener("keydown", onKeyDown);
    stop();
  };
}

/** Holds the window open until `save` is done. If it throws, the user is asked whether to close anyway. */
export function beforeClose(save: () => Promise<void>): () => void {
  return onEvent("app.closing", async ({ dropsWork }) => {
    // An answer may end in an edit, as a portrait's does.
    if (awaited.size && !dropsWork) await Promise.allSettled(awaited).then(() => delay(0));
    const problem = await save().then(() => undefined, messageOf);
    await invoke("app.readyToClose", { problem });
  });
}

/** Sends where it happened to the local log. The message stays here, as it may quote a persona. */
function logError(error: unknown): void {
  if (!(error instanceof Error)) return;
  const stack = (error.stack ?? "").replace(error.message, "").slice(0, 20_000);
  void window.studio.invoke("app.logError", { name: error.name.slice(0, 100), stack });
}

window.addEventListener("error", (event) => logError(event.error));
window.addEventListener("unhandledrejection", (event) => logError(event.reason));
