/** Marinara's lorebooks. Each points at its persona, and its entries do not move its time. */
import { difference, omit, sortBy } from "es-toolkit";
import type { Patch } from "../../../../codecs/carriers/patch.ts";
import type { Wire } from "../../../../codecs/carriers/wire.ts";
import { jsonFile } from "../../../../codecs/common/file-names.ts";
import { recordChanges } from "../../../../codecs/lorebook/record-changes.ts";
import { LOREBOOK_TYPE, lorebookEnvelope } from "../../../../codecs/platforms/marinara/lorebook.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import type { ListedLorebook, LorebookShelf } from "../../adapter.ts";
import type { AppClient } from "../http.ts";
import { idOf, pathTo } from "../listed.ts";

const BOOKS = "/api/lorebooks";
/** These change with no edit of the lorebook. */
const MOVING = ["createdAt", "updatedAt", "embedding", "personaId", "personaIds"];

const listed = (row: Wire): ListedLorebook => ({
  key: idOf(row),
  sourceId: idOf(row),
  name: row.get("name").text() ?? "",
  owner: row.get("personaId").trimmed(),
});
const still = (row: Wire): Patch => omit(row.value as Patch, MOVING);

export function lorebooksOn(client: AppClient): LorebookShelf {
  async function rowsAt(path: string): Promise<Wire[]> {
    const { json } = await client.call(path);
    if (Array.isArray(json.value)) return json.items().filter(({ isObject }) => isObject);
    throw new StudioError("wrong-app", `${client.origin} did not send one of Marinara's lists.`);
  }
  const patch = (path: string, body: Patch): Promise<unknown> => client.call(path, { method: "PATCH", body });
  return {
    takesOne: false,
    // At two requests each, they then take a fifth of the 600 a minute that the user's own tab shares.
    restMs: 1000,
    list: async () => (await rowsAt(BOOKS)).map(listed),
    attachedTo: ({ key }, all) => all.filter(({ owner }) => owner === key).map((book) => book.key),
    async read({ key, name }) {
      const rows = await rowsAt(`${pathTo(BOOKS, key)}/entries`);
      // A lorebook that is gone has an empty list of entries, so it is asked for after them.
      const { json: book } = await client.call(pathTo(BOOKS, key));
      const entries = sortBy(rows, [
        (row) => row.get("createdAt").text(),
        (row) => row.get("order").number(),
        idOf,
      ]);
      const data = { lorebook: still(book), entries: entries.map(still), folders: [] };
      return jsonFile(name, { type: LOREBOOK_TYPE, version: 1, data }, 0).bytes;
    },
    async create(name) {
      const body = { name: lorebookEnvelope.book.columns.name?.write(name) };
      return listed((await client.call(BOOKS, { method: "POST", body })).json);
    },
    async write({ key }, before, after) {
      const { book, added, changed, removed } = recordChanges(before, after);
      const entries = `${pathTo(BOOKS, key)}/entries`;
      if (Object.keys(book).length) await patch(pathTo(BOOKS, key), book);
      if (added.length) await client.call(`${entries}/bulk`, { method: "POST", body: { entries: added } });
      for (const { record, values } of changed) await patch(pathTo(entries, idOf(record)), values);
      for (const record of removed) await client.call(pathTo(entries, idOf(record)), { method: "DELETE" });
    },
    async attach({ key }, keys, present) {
      for (const book of difference(keys, present)) await patch(pathTo(BOOKS, book), { personaId: key });
      for (const book of difference(present, keys)) await patch(pathTo(BOOKS, book), { personaId: null });
    },
  };
}
