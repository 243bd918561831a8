/** Keeps the library and its connections in step. */

import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { noop } from "es-toolkit";
import { displayName } from "../../shared/library/wording.ts";
import { hasCode, messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Connection, SyncResult } from "../../shared/sync/connection.ts";
import { withLock } from "../files/lock.ts";
import { adapterFor } from "./apps/index.ts";
import type { Services } from "./compare-copy.ts";
import type { Connections } from "./connections.ts";
import { pull } from "./engine/pull.ts";
import { pairsOf, type Run, type SyncOptions } from "./engine/run.ts";
import { combined, syncConnection } from "./engine/sync-connection.ts";
import { recordPass } from "./journal/record-pass.ts";

/** A change from the last app has to reach the first, and a shared block or lorebook may then change another persona. */
const MOST_ROUNDS = 3;
/** Twelve lists a minute are a fiftieth of what Marinara allows. */
const POLL_MS = 5000;
/** Lets a burst of saves or pushes end. */
const SETTLE_MS = 150;

const didReceive = ({ outcome }: SyncResult): boolean => outcome === "received" || outcome === "merged";
const didSend = ({ outcome }: SyncResult): boolean => outcome === "sent" || outcome === "merged";

function joined(earlier: SyncResult | undefined, later: SyncResult): SyncResult {
  if (!earlier || ["conflict", "missing", "failed"].includes(later.outcome)) return later;
  const outcome = combined([earlier, later].some(didReceive), [earlier, later].some(didSend));
  return {
    ...later,
    outcome,
    conflicts: earlier.conflicts,
    notes: [...new Set([...earlier.notes, ...later.notes])],
  };
}

export class Syncer {
  readonly #services: Services;
  readonly #connections: Connections;

  constructor(services: Services, connections: Connections) {
    this.#services = services;
    this.#connections = connections;
  }

  sync(connections: Connection[], options: SyncOptions = {}): Promise<SyncResult[]> {
    const { library } = this.#services;
    return this.#alone(options, async () => {
      const results = new Map<string, SyncResult>();
      let due = connections;
      for (let round = 0; round < MOST_ROUNDS && due.length; round++) {
        const latest: SyncResult[] = [];
        for (const connection of due)
          latest.push(
            ...(await recordPass(library, connection.id, options, (own) => this.#once(connection, own))),
          );
        for (const result of latest)
          results.set(result.link ?? result.connection, joined(results.get(result.link ?? ""), result));
        const hasFailed = ({ id }: Connection): boolean =>
          latest.some((each) => each.connection === id && each.outcome === "failed");
        const last = due.findLastIndex(({ id }) =>
          latest.some((each) => each.connection === id && didReceive(each)),
        );
        due = options.isDryRun ? [] : due.slice(0, last + 1).filter((connection) => !hasFailed(connection));
      }
      return [...results.values()];
    });
  }

  pull(connection: Connection, options: SyncOptions = {}): Promise<SyncResult[]> {
    return this.#alone(options, () =>
      recordPass(this.#services.library, connection.id, { ...options, isPartial: true }, async (own) =>
        pull(await this.#runOn(connection, own)),
      ),
    );
  }

  /**
   * Syncs now, and again whenever an app pushes, `changes` reports an edit here, or a while has passed, until the
   * signal. `chosen` is asked each time, so a connection that is added or removed meanwhile counts.
   */
  async watch(
    chosen: () => Promise<Connection[]>,
    options: SyncOptions & {
      signal: AbortSignal;
      changes(wake: () => void): void;
      onResults(results: SyncResult[]): void;
    },
  ): Promise<void> {
    const { signal } = options;
    let alarm = new AbortController();
    const wake = (): void => alarm.abort();
    const listening = new Set<string>();
    const looks: SyncOptions["looks"] = new Map();
    options.changes(wake);
    while (!signal.aborted) {
      alarm = new AbortController();
      const connections = await chosen();
      const results = connections.length
        ? await this.sync(connections, { ...options, looks }).catch((error: unknown) =>
            signal.aborted ? [] : Promise.reject(error),
          )
        : [];
      options.onResults(results);
      for (const connection of connections.filter(({ id }) => !listening.has(id))) {
        listening.add(connection.id);
        void this.#runOn(connection, {})
          .then(({ session }) => session.watch?.(wake, signal))
          .catch(noop)
          .finally(() => listening.delete(connection.id));
      }
      await setTimeout(POLL_MS, undefined, { signal: AbortSignal.any([signal, alarm.signal]) }).catch(noop);
      await setTimeout(SETTLE_MS, undefined, { signal }).catch(noop);
    }
  }

  /** Under the imports' lock: both add personas and move links. A dry run writes nothing, so it needs none. */
  #alone<Result>({ isDryRun, signal }: SyncOptions, work: () => Promise<Result>): Promise<Result> {
    const { library } = this.#services;
    if (isDryRun) return work();
    library.gate.assertWritable();
    return withLock(join(library.home, "import.lock"), work, { patienceMs: Infinity, signal });
  }

  async #runOn(connection: Connection, options: SyncOptions): Promise<Run> {
    const adapter = adapterFor(connection.app);
    if (await this.#connections.isTokenOutOfReach(connection))
      throw new StudioError(
        "refused",
        `The sign-in to ${adapter.label} is in the keyring, which only the window can open. To sync from the command line, connect it there too.`,
      );
    const session = adapter.open(connection, await this.#connections.tokenOf(connection));
    const { library, imaging } = this.#services;
    return {
      library,
      imaging,
      ...options,
      connection,
      connections: new Set((await this.#connections.list()).map(({ id }) => id)),
      adapter,
      session,
      onFailure: (error) => this.#noteFailure(connection, error, options),
    };
  }

  /** A token that was refused is never sent again. One that is only encrypted for the window is not ours to forget. */
  async #noteFailure(connection: Connection, error: unknown, { recorder }: SyncOptions): Promise<void> {
    recorder?.failed(error);
    if (hasCode(error, "signed-out") && (await this.#connections.tokenOf(connection)))
      await this.#connections.forgetToken(connection);
  }

  async #once(connection: Connection, options: SyncOptions): Promise<SyncResult[]> {
    try {
      return await syncConnection(await this.#runOn(connection, options));
    } catch (error) {
      await this.#noteFailure(connection, error, options);
      const failure = {
        connection: connection.id,
        outcome: "failed" as const,
        conflicts: [],
        notes: [messageOf(error)],
      };
      const pairs = await pairsOf(this.#services.library, connection.id);
      const each = pairs.map(({ record, link }) => ({
        ...failure,
        id: record.id,
        link: link.id,
        name: displayName(record.body.name),
      }));
      return each.length ? each : [{ ...failure, id: null, name: connection.place }];
    }
  }
}
