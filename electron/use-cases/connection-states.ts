/** How each connection stands, from its journal and the indexes. It asks no app, and reads no record. */
import { z } from "zod";
import type { ConnectionState } from "../../shared/ipc/connections.ts";
import { displayName } from "../../shared/library/wording.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { Connections } from "../sync/connections.ts";
import { Journals } from "../sync/journal/journals.ts";
import { defineUseCase } from "./use-case.ts";

export const connectionStates = defineUseCase(z.void(), async ({ home, library }) => {
  const journals = new Journals(library);
  const [shelved, trashed] = [await library.catalogue.all("personas"), await library.catalogue.all("trash")];
  const lorebookNames = new Map(
    (await library.lorebooks.list()).map((each) => [each.id, lorebookName(each)]),
  );
  const states = (await new Connections(home).list()).map(async (connection): Promise<ConnectionState> => {
    const { problem, ...journal } = await journals.read(connection.id);
    const copies = new Map<string, { name: string; isWaiting: boolean }>();
    const lackingLore: string[] = [];
    for (const { name, apps = [] } of shelved)
      for (const { link, connection: at, isWaiting, lorebooks = [] } of apps) {
        if (at !== connection.id) continue;
        const lacksLore = lorebooks.some(({ key, members }) =>
          members.some((id) => library.lorebooks.isAheadOf(id, { path: connection.place, key })),
        );
        if (lacksLore) lackingLore.push(link);
        copies.set(link, { name: displayName(name), isWaiting: isWaiting || lacksLore });
      }
    const troubles = journal.troubles.flatMap((trouble) => {
      const name = copies.get(trouble.link)?.name;
      if (name === undefined) return [];
      const subjects = trouble.lorebooks?.flatMap((lorebook) => {
        const known = lorebookNames.get(lorebook);
        return known ? { name: known, lorebook } : [];
      });
      return { ...trouble, name, subjects: subjects?.length ? subjects : [{ name }] };
    });
    const troubled = new Set(troubles.map(({ link }) => link));
    const changed = new Set(journal.changes.map(({ persona }) => persona));
    const names = new Map(
      [shelved, trashed].flatMap((all) =>
        all.filter(({ id }) => changed.has(id)).map(({ id, name }) => [id, name]),
      ),
    );
    return {
      ...{ ...connection, problem, troubles, lackingLore },
      lastSyncAt: (await journals.lastSync(connection.id))?.toISOString(),
      linked: copies.size,
      waiting: [...copies].filter(([link, { isWaiting }]) => isWaiting && !troubled.has(link)).length,
      changes: journal.changes.flatMap((change) => {
        const name = change.lorebook ? lorebookNames.get(change.lorebook) : names.get(change.persona);
        const owner = change.lorebook && names.get(change.persona);
        return name === undefined ? [] : { ...change, name: displayName(name), owner };
      }),
    };
  });
  return Promise.all(states);
});
