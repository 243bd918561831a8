/** Main's side of syncing: it tells the page how things stand, and has the sync process watch while that is wanted. */
import { mkdirSync, watch } from "node:fs";
import { attempt, debounce, delay, isEqual, noop, uniq } from "es-toolkit";
import { z } from "zod";
import type { ConnectableApp, ConnectionsState, Named } from "../../../shared/ipc/connections.ts";
import type { SyncResult } from "../../../shared/sync/connection.ts";
import { type Settings, settingsFile } from "../../files/settings.ts";
import { Journals } from "../../sync/journal/journals.ts";
import { connectionStates } from "../../use-cases/connection-states.ts";
import type { ShellContext } from "../context.ts";
import type { Caller } from "./channel.ts";
import { lorebooksOf } from "./linked-lorebooks.ts";
import type { SyncMethods } from "./methods.ts";
import { syncProcess } from "./sync-process.ts";

const preferences = z.object({ isAutomatic: z.boolean().default(false) });
const ANNOUNCE_AFTER_MS = 50;
const REST_AFTER_FAILURE_MS = 10_000;

export class WindowSync {
  readonly call: Caller<SyncMethods>;
  readonly #context: ShellContext;
  readonly #preferences: Settings<z.infer<typeof preferences>>;
  /** By link: why it failed or waits, and what to know of its last change. They may quote an app, so no file has them. */
  readonly #causes = new Map<string, string[]>();
  readonly #warnings = new Map<string, string[]>();
  readonly #announce: () => void;
  #apps: ConnectableApp[] | undefined;
  #isWatching = false;

  constructor(context: ShellContext) {
    this.#context = context;
    this.#preferences = settingsFile(context.home, "sync", preferences);
    this.#announce = debounce(() => context.emit("connections.changed", undefined), ANNOUNCE_AFTER_MS);
    this.call = syncProcess(context, (results) => this.#takeNews(results));
    // The command line writes journals too. Where they cannot be watched, the page asks again as it gains focus.
    attempt(() => {
      const { folder } = new Journals(context.library);
      mkdirSync(folder, { recursive: true });
      const watcher = watch(folder, { persistent: false }, this.#announce).on("error", () => watcher.close());
    });
  }

  async apps(): Promise<ConnectableApp[]> {
    this.#apps ??= await this.call("connectableApps", undefined);
    return this.#apps;
  }

  async state(): Promise<ConnectionsState> {
    const apps = await this.apps();
    const connections = await connectionStates(this.#context);
    const { isAutomatic } = await this.#preferences.read();
    const canSync = !this.#context.library.readOnly && connections.some(({ lastSyncAt }) => lastSyncAt);
    this.#watchIf(isAutomatic && canSync);
    const noted = <Entry extends Named<{ link: string }>>(
      entry: Entry,
      notes: Map<string, string[]>,
    ): Entry => ({
      ...entry,
      notes: notes.get(entry.link),
    });
    return {
      apps,
      isAutomatic,
      connections: connections.map(({ troubles, changes, ...connection }) => ({
        ...connection,
        troubles: troubles.map((trouble) => noted(trouble, this.#causes)),
        changes: changes.map((change) =>
          changes.find(({ link }) => link === change.link) === change
            ? noted(change, this.#warnings)
            : change,
        ),
      })),
    };
  }

  async setAutomatic(isAutomatic: boolean): Promise<void> {
    await this.#preferences.write({ isAutomatic });
    await this.state();
  }

  #watchIf(isWanted: boolean): void {
    const { log } = this.#context;
    if (isWanted === this.#isWatching) return;
    if (!isWanted) return void this.call("stopWatching").catch(() => undefined);
    this.#isWatching = true;
    void this.call("watch")
      .catch((error: unknown) => {
        log.error("Syncing by itself failed", error);
        return delay(REST_AFTER_FAILURE_MS);
      })
      .finally(() => {
        this.#isWatching = false;
        // The page then asks for the state, which starts it again if it is still wanted.
        this.#announce();
      });
  }

  #takeNews(results: SyncResult[]): void {
    const { library, emit } = this.#context;
    for (const { link, notes, outcome, isWaiting } of results) {
      const known =
        isWaiting || ["failed", "conflict", "missing"].includes(outcome) ? this.#causes : this.#warnings;
      if (!link || isEqual(notes, known.get(link) ?? [])) continue;
      known.set(link, notes);
      this.#announce();
    }
    const changed = results.filter(({ outcome }) => ["sent", "received", "merged"].includes(outcome));
    // Not every disk reports what another process has written.
    for (const { id } of changed) if (id) library.noteChange(id);
    const receivers = new Set(changed.filter(({ outcome }) => outcome !== "sent").map(({ id }) => id));
    if (receivers.size)
      lorebooksOf(library, receivers)
        .then((ids) => ids.map((id) => library.lorebooks.noteChange(id)))
        .catch(noop);
    const written = changed
      .filter(({ outcome }) => outcome !== "received")
      .map(({ connection }) => connection);
    if (written.length) emit("connections.written", { connections: uniq(written) });
  }
}
