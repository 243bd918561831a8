import { filterAsync, noop } from "es-toolkit";
import { z } from "zod";
import { side, sides } from "../../shared/merge/conflict.ts";
import { asUnlinked } from "../../shared/persona/link.ts";
import { personaId } from "../../shared/persona/persona.ts";
import type { Connection, SyncResult } from "../../shared/sync/connection.ts";
import { ADAPTERS, adapterFor } from "../sync/apps/index.ts";
import { Connections } from "../sync/connections.ts";
import { dropSuperseded } from "../sync/engine/moved-app.ts";
import { withPendingLink } from "../sync/engine/pair-up.ts";
import type { SyncOptions } from "../sync/engine/run.ts";
import { Journals } from "../sync/journal/journals.ts";
import { Syncer } from "../sync/syncer.ts";
import { defineUseCase, perStudio, type Studio, type Workbench } from "./use-case.ts";

export const connectionsOf = perStudio(({ home, keyring }: Workbench) => new Connections(home, keyring));
const syncerOf = perStudio((studio: Studio) => new Syncer(studio, connectionsOf(studio)));

const one = z.object({ connection: z.string() });

export const connectableApps = defineUseCase(z.void(), (_: Workbench) =>
  ADAPTERS.map(({ id, label, reachedBy, needsSignIn = false, afterWriting }) => ({
    id,
    label,
    reachedBy,
    needsSignIn,
    afterWriting,
  })),
);

/** Connecting the same place again renews its sign-in. */
export const connect = defineUseCase(
  z.object({
    app: z.string(),
    place: z.string(),
    user: z.string().optional(),
    password: z.string().optional(),
  }),
  async (studio: Workbench, { app, place, ...signIn }) => {
    const adapter = adapterFor(app);
    const { token, ...found } = await adapter.connect(place, signIn);
    return connectionsOf(studio).add({ app: adapter.id, ...found }, token);
  },
);

export const listConnections = defineUseCase(z.void(), (studio: Workbench) => connectionsOf(studio).list());

/** Nothing is deleted on either side. The links rest, and go on if the same place is connected again. */
export const disconnect = defineUseCase(one, async (studio: Studio, { connection: typed }) => {
  const connections = connectionsOf(studio);
  const connection = await connections.find(typed);
  const token = await connections.tokenOf(connection);
  if (token) await adapterFor(connection.app).signOut?.(connection, token).catch(noop);
  await connections.remove(connection);
  await new Journals(studio.library).remove(connection.id);
  if (adapterFor(connection.app).reachedBy === "address") await dropSuperseded(studio.library, connection.id);
  return connection;
});

/** The copies are made, or found, at the next sync. */
export const linkPersonas = defineUseCase(
  one.extend({ ids: z.array(personaId), variant: z.string().optional() }),
  async (studio: Studio, { connection: typed, ids, variant }) => {
    const connection = await connectionsOf(studio).find(typed);
    // Each gets a time of its own, because Marinara's copies are known by it.
    const start = Date.now();
    await studio.library.update(ids, (record) =>
      withPendingLink(record, connection, variant, new Date(start - ids.indexOf(record.id))),
    );
    return connection;
  },
);

/** The copies stay in the app, and are no longer kept in step. */
export const unlinkPersonas = defineUseCase(
  one.extend({ ids: z.array(personaId) }),
  async (studio: Studio, { connection: typed, ids }) => {
    const connection = await connectionsOf(studio).find(typed);
    await studio.library.update(ids, (record) => ({
      ...record,
      links: record.links?.flatMap((link) => (link.connection === connection.id ? asUnlinked([link]) : link)),
    }));
    return connection;
  },
);

export const pullAll = defineUseCase(one, async (studio: Studio, { connection }, signal) =>
  syncerOf(studio).pull(await connectionsOf(studio).find(connection), { signal }),
);

const syncRequest = z.object({
  /** All of them, when absent. */
  connection: z.string().optional(),
  /** Only the copies of this persona, or only this link's. */
  only: z.object({ persona: personaId, link: z.string().optional() }).optional(),
  /** Leaves out the connections that have not had their first sync. */
  onlyStarted: z.boolean().optional(),
  dryRun: z.boolean().optional(),
  /** By link id. `prefer` stands for every conflict that has none. */
  sides: z.record(z.string(), sides).optional(),
  prefer: side.optional(),
});
type SyncRequest = z.infer<typeof syncRequest>;

async function chosen(studio: Studio, { connection, onlyStarted }: SyncRequest): Promise<Connection[]> {
  const connections = connectionsOf(studio);
  const all = connection === undefined ? await connections.list() : [await connections.find(connection)];
  const journals = new Journals(studio.library);
  return onlyStarted ? filterAsync(all, async ({ id }) => Boolean(await journals.lastSync(id))) : all;
}

function optionsOf({ dryRun, sides, prefer, only }: SyncRequest): SyncOptions {
  return {
    isDryRun: dryRun,
    sideOf: (link, { id }) => sides?.[link.id]?.[id] ?? prefer,
    isPartial: only !== undefined,
    skips: only && ((persona, link) => persona !== only.persona || link !== (only.link ?? link)),
  };
}

export const syncNow = defineUseCase(syncRequest, async (studio: Studio, request, signal) =>
  syncerOf(studio).sync(await chosen(studio, request), { ...optionsOf(request), signal }),
);

/** Goes on until the signal. `changes` is given a function to call when the library changes. */
export const keepInStep = defineUseCase(
  syncRequest.extend({
    changes: z.custom<(wake: () => void) => void>(),
    onResults: z.custom<(results: SyncResult[]) => void>(),
    /** Asked just before each persona's turn. */
    skips: z.custom<(persona: string) => boolean>().optional(),
  }),
  (studio: Studio, { changes, onResults, skips, ...request }, signal = new AbortController().signal) =>
    syncerOf(studio).watch(() => chosen(studio, request), {
      ...optionsOf(request),
      isAutomatic: true,
      skips,
      signal,
      changes,
      onResults,
    }),
);
