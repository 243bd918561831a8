/** How each connection stands, from its journal and the shelf's index. It asks no app, and reads no record. */
import { z } from "zod";
import type { ConnectionState } from "../../shared/ipc/connections.ts";
import { displayName } from "../../shared/library/wording.ts";
import { Connections } from "../sync/connections.ts";
import { Journals } from "../sync/journal/journals.ts";
import { defineUseCase } from "./use-case.ts";

export const connectionStates = defineUseCase(z.void(), async ({ home, library }) => {
  const journals = new Journals(library);
  const [shelved, trashed] = [await library.catalogue.all("personas"), await library.catalogue.all("trash")];
  const states = (await new Connections(home).list()).map(async (connection): Promise<ConnectionState> => {
    const { problem, ...journal } = await journals.read(connection.id);
    const copies = new Map<string, { name: string; isWaiting: boolean }>();
    for (const { name, apps = [] } of shelved)
      for (const { link, connection: at, isWaiting } of apps)
        if (at === connection.id) copies.set(link, { name: displayName(name), isWaiting });
    const troubles = journal.troubles.flatMap((trouble) => {
      const copy = copies.get(trouble.link);
      return copy ? { ...trouble, name: copy.name } : [];
    });
    const troubled = new Set(troubles.map(({ link }) => link));
    const changed = new Set(journal.changes.map(({ persona }) => persona));
    const names = new Map(
      [shelved, trashed].flatMap((all) =>
        all.filter(({ id }) => changed.has(id)).map(({ id, name }) => [id, name]),
      ),
    );
    if (journal.changes.some(({ lorebook }) => lorebook))
      for (const { id, name } of await library.lorebooks.list()) names.set(id, name);
    return {
      ...{ ...connection, problem, troubles },
      lastSyncAt: (await journals.lastSync(connection.id))?.toISOString(),
      linked: copies.size,
      waiting: [...copies].filter(([link, { isWaiting }]) => isWaiting && !troubled.has(link)).length,
      changes: journal.changes.flatMap((change) => {
        const name = names.get(change.lorebook ?? change.persona);
        return name === undefined ? [] : { ...change, name: displayName(name) };
      }),
    };
  });
  return Promise.all(states);
});
