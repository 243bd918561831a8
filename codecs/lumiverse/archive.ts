import type { Wire } from "../carriers/wire.ts";
import type { Account, Extract, NamedBytes } from "../codec.ts";
import { jsonFile, safeStem } from "../file-names.ts";
import { type Folder, fileAt, takeAt } from "../folder.ts";
import { readTable } from "../tables.ts";
import { asExtra, inSendingOrder, isEnabled, metadataOf } from "./record.ts";

const idsOf = (wires: Wire[]): string[] => [...new Set(wires.flatMap((wire) => wire.trimmed() ?? []))];

function sharedAddonIds(persona: Wire): Wire[] {
  return metadataOf(persona)
    .get("attached_global_addons")
    .items()
    .filter(isEnabled)
    .map((addon) => addon.get("id"));
}

/** As a `character_book`. The columns follow World Info's names, with a few spelt differently. */
function bookFrom(name: string, entries: Wire[]): NamedBytes {
  return jsonFile(name, {
    name,
    entries: entries.map((entry) => ({
      keys: entry.get("key").or(entry.get("keys")).words(),
      secondary_keys: entry.get("keysecondary").words(),
      comment: entry.get("comment").text() ?? "",
      content: entry.get("content").text() ?? "",
      constant: entry.get("constant").flag() ?? false,
      selective: entry.get("selective").flag() ?? false,
      enabled: !entry.get("disabled").or(entry.get("disable")).flag(),
      insertion_order: entry.get("order_value").or(entry.get("order")).number(),
      extensions: { position: entry.get("position").number(), depth: entry.get("depth").number() },
    })),
  });
}

async function extractPersonas(folder: Folder): Promise<Extract[]> {
  const table = (name: string): ReturnType<typeof fileAt> => fileAt(folder, "database", `${name}.ndjson`);
  const personas = await readTable(await table("personas"));
  const related = async (name: string, idsIn: (persona: Wire) => Wire | Wire[]): Promise<Wire[]> =>
    (await readTable(await table(name), idsOf(personas.flatMap(({ row }) => idsIn(row))))).map(
      ({ row }) => row,
    );
  const bookId = (persona: Wire): Wire => persona.get("attached_world_book_id");
  const images = await related("images", (persona) => persona.get("image_id"));
  const addons = await related("global_addons", sharedAddonIds);
  const books = await related("world_books", bookId);
  const bookEntries = await related("world_book_entries", bookId);

  const extracts: Extract[] = [];
  for (const { line, row } of personas) {
    const having = (rows: Wire[], column: string, ...ids: Wire[]): Wire[] =>
      rows.filter((other) => idsOf(ids).includes(other.get(column).text() ?? ""));
    const image = having(images, "id", row.get("image_id"))[0]?.get("filename").text();
    const bookName = having(books, "id", bookId(row))[0]?.get("name").trimmed();
    const entries = having(bookEntries, "world_book_id", bookId(row));
    extracts.push({
      file: { name: `${safeStem(row.get("name").text() ?? "")}.json`, bytes: Buffer.from(line) },
      portrait:
        (await takeAt(folder, "files", "images", image ?? "")) ??
        (await takeAt(folder, "files", "avatars", row.get("avatar_path").text() ?? "")),
      bookName,
      book: bookName && entries.length ? bookFrom(bookName, entries) : undefined,
      sharedExtras: inSendingOrder(having(addons, "id", ...sharedAddonIds(row))).map(asExtra),
    });
  }
  return extracts;
}

export const accountArchive: Account = {
  id: "lumiverse-archive",
  label: "Lumiverse account archive",
  entryPoints: async (folder) =>
    (await fileAt(folder, "database", "personas.ndjson")) ? [["manifest.json"]] : [],
  extract: async ({ root }, folder) =>
    root.get("producer").is("lumiverse") ? extractPersonas(folder) : undefined,
};
