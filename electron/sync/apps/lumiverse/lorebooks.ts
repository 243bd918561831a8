/** Lumiverse's world books. Their times are whole seconds, so only their contents say whether they changed. */
import { omit, sortBy } from "es-toolkit";
import type { Wire } from "../../../../codecs/carriers/wire.ts";
import { jsonFile } from "../../../../codecs/common/file-names.ts";
import { recordChanges } from "../../../../codecs/lorebook/record-changes.ts";
import { BOOK_TYPE, ROW_KEYS } from "../../../../codecs/platforms/lumiverse/lorebook.ts";
import type { ListedLorebook, LorebookShelf } from "../../adapter.ts";
import type { AppClient } from "../http.ts";
import { idOf, pathTo } from "../listed.ts";
import { everyRow, PERSONAS } from "./client.ts";

const BOOKS = "/api/v1/world-books";

const listed = (row: Wire): ListedLorebook => ({
  key: idOf(row),
  sourceId: idOf(row),
  name: row.get("name").text() ?? "",
});

export function lorebooksOn(client: AppClient): LorebookShelf {
  /** An entry is written to by an id that its exports leave out. */
  const rowIds = new Map<string, string>();
  return {
    takesOne: true,
    list: async () => (await everyRow(client, BOOKS)).map(listed),
    attachedTo: ({ row }) => [row.record.get("attached_world_book_id").trimmed() ?? []].flat(),
    async read({ key, name }) {
      const { json: book } = await client.call(`${pathTo(BOOKS, key)}?limit=1`);
      // Entries of one order come in no fixed order.
      const rows = sortBy(await everyRow(client, `${pathTo(BOOKS, key)}/entries`), [
        (row) => row.get("created_at").number(),
        (row) => row.get("order_value").number(),
        idOf,
      ]);
      for (const row of rows) rowIds.set(`${key} ${row.get("uid").text()}`, idOf(row));
      return jsonFile(name, {
        ...{ version: 1, type: BOOK_TYPE, name: book.get("name").text() },
        description: book.get("description").text() ?? "",
        metadata: book.get("metadata").value ?? {},
        entries: rows.map((row) => omit(row.value as Record<string, unknown>, ROW_KEYS)),
      }).bytes;
    },
    create: async (name) => listed((await client.call(BOOKS, { method: "POST", body: { name } })).json),
    async write({ key }, before, after) {
      const { book, added, changed, removed } = recordChanges(before, after);
      const entries = `${pathTo(BOOKS, key)}/entries`;
      const at = (record: Wire): string =>
        pathTo(entries, rowIds.get(`${key} ${record.get("uid").text()}`) ?? "");
      if (Object.keys(book).length) await client.call(pathTo(BOOKS, key), { method: "PUT", body: book });
      for (const body of added) await client.call(entries, { method: "POST", body });
      for (const { record, values } of changed)
        await client.call(at(record), { method: "PUT", body: values });
      for (const record of removed) await client.call(at(record), { method: "DELETE", allow: [404] });
    },
    async attach({ key }, [book = null]) {
      await client.call(pathTo(PERSONAS, key), { method: "PUT", body: { attached_world_book_id: book } });
    },
  };
}
