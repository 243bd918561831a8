/** What main and the sync process can ask of each other. */
import { noop } from "es-toolkit";
import pLimit from "p-limit";
import type { z } from "zod";
import type { SyncResult } from "../../../shared/sync/connection.ts";
import type { Operation } from "../../imaging/imaging.ts";
import {
  companionState,
  findPlacesIn,
  findUsualPlaces,
  installCompanion,
  removeCompanion,
} from "../../use-cases/companions.ts";
import {
  connect,
  connectableApps,
  disconnect,
  keepInStep,
  linkPersonas,
  pullAll,
  syncNow,
  unlinkPersonas,
} from "../../use-cases/connections.ts";
import { pictureInApp, previewSyncUndo, undoSyncChange } from "../../use-cases/sync-changes.ts";
import type { Studio, UseCase } from "../../use-cases/use-case.ts";
import { served } from "../handlers/served.ts";
import { usersOfLorebook } from "./linked-lorebooks.ts";

export type MainMethods = {
  imaging(job: { operation: Operation; args: unknown[] }): unknown;
  isSecure(): boolean;
  encrypt(text: string): Uint8Array;
  decrypt(bytes: Uint8Array): string;
  /** What a sync has done, without the copies that were in step. */
  news(results: SyncResult[]): void;
};

/** Work that can be told to stop, and then waited for. */
class Jobs {
  readonly #running = new Map<AbortController, Promise<unknown>>();

  run<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const stop = new AbortController();
    const done = work(stop.signal).finally(() => this.#running.delete(stop));
    this.#running.set(stop, done);
    return done;
  }

  async stop(): Promise<void> {
    for (const stop of this.#running.keys()) stop.abort();
    await Promise.allSettled(this.#running.values());
  }
}

export function syncMethods(studio: Studio, tell: (news: SyncResult[]) => void) {
  const [asked, watching] = [new Jobs(), new Jobs()];
  const stopAll = (): Promise<unknown> => Promise.all([asked.stop(), watching.stop()]);
  // No watch starts while a connection is being removed.
  const inTurn = pLimit(1);
  /** The persona that is being typed in, or those whose lorebook is. */
  let typedIn = new Set<string>();
  let wake: () => void = noop;
  studio.library.watch(() => wake());
  studio.library.lorebooks.watch(() => wake());

  function onResults(results: SyncResult[]): void {
    const news = results.filter(({ outcome, notes }) => outcome !== "same" || notes.length);
    if (news.length) tell(news.map((result) => ({ ...result, conflicts: [] })));
  }

  const stoppable =
    <Input extends z.ZodType>(useCase: UseCase<Input, SyncResult[]>) =>
    async (input: z.input<Input> & { dryRun?: boolean }): Promise<SyncResult[]> => {
      const results = await asked.run((signal) => useCase(studio, input, signal));
      if (!input.dryRun) onResults(results);
      return results;
    };

  return {
    ...served(studio, {
      ...{ connectableApps, findUsualPlaces, findPlacesIn, connect, linkPersonas, unlinkPersonas },
      ...{ companionState, installCompanion, removeCompanion },
      ...{ pictureInApp, previewSyncUndo, undoSyncChange },
    }),
    pull: stoppable(pullAll),
    sync: stoppable(syncNow),
    disconnect: (input: { connection: string }) =>
      inTurn(() => stopAll().then(() => disconnect(studio, input))),
    /** Ends when it is stopped. */
    async watch(): Promise<void> {
      await inTurn(noop);
      const changes = (alarm: () => void): void => {
        wake = alarm;
      };
      const skips = (persona: string): boolean => typedIn.has(persona);
      await watching.run((signal) =>
        keepInStep(studio, { onlyStarted: true, changes, onResults, skips }, signal),
      );
    },
    async typing(id: string | null): Promise<void> {
      const personas = new Set(id ? [id] : []);
      typedIn = personas;
      if (!id) return wake();
      for (const persona of await usersOfLorebook(studio.library, id)) personas.add(persona);
    },
    stopAsked: () => asked.stop(),
    stopWatching: () => inTurn(() => watching.stop()),
    finish: () => stopAll().then(() => studio.library.gate.idle()),
  };
}

export type SyncMethods = ReturnType<typeof syncMethods>;
