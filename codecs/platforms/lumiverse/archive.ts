import { groupBy } from "es-toolkit";
import type { NamedBytes } from "../../carriers/bytes.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { Account, Extract } from "../../codec.ts";
import { jsonFile, safeStem } from "../../common/file-names.ts";
import { type Folder, fileAt, ifSound, takeAt } from "../../common/folder.ts";
import { readTable } from "../../common/tables.ts";
import { sharedBlocks } from "./addons.ts";
import { metadataOf } from "./record.ts";

type Lookup = (persona: Wire) => Wire[];

const idsOf = (wires: Wire[]): string[] => [...new Set(wires.flatMap((wire) => wire.trimmed() ?? []))];

function sharedAddonIds(persona: Wire): Wire[] {
  return metadataOf(persona)
    .get("attached_global_addons")
    .items()
    .map((addon) => addon.get("id"));
}

/** As a `character_book`. The columns follow World Info's names, with a few spelt differently. */
function lorebookFrom(name: string, entries: Wire[]): NamedBytes {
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

async function extractPersonas(folder: Folder, warnings: Set<string>): Promise<Extract[]> {
  const table = (name: string): ReturnType<typeof fileAt> => fileAt(folder, "database", `${name}.ndjson`);
  const personas = await readTable(await table("personas"), warnings);
  /** Reads the rows of a table that the personas refer to, and gives each persona's own. */
  const related = async (name: string, column: string, idsIn: (persona: Wire) => Wire[]): Promise<Lookup> => {
    const reading = readTable(await table(name), warnings, idsOf(personas.flatMap(({ row }) => idsIn(row))));
    const rows = (await ifSound(`The table ${name}`, warnings, reading)) ?? [];
    const byId = groupBy(rows, ({ row }) => `id ${row.get(column).text()}`);
    return (persona) => idsOf(idsIn(persona)).flatMap((id) => byId[`id ${id}`]?.map(({ row }) => row) ?? []);
  };
  const lorebookId = (persona: Wire): Wire[] => [persona.get("attached_world_book_id")];
  const imagesOf = await related("images", "id", (persona) => [persona.get("image_id")]);
  const addonsOf = await related("global_addons", "id", sharedAddonIds);
  const lorebooksOf = await related("world_books", "id", lorebookId);
  const entriesOf = await related("world_book_entries", "world_book_id", lorebookId);

  const extracts: Extract[] = [];
  for (const { line, row } of personas) {
    const image = imagesOf(row)[0]?.get("filename").text();
    const lorebookName = lorebooksOf(row)[0]?.get("name").trimmed();
    const entries = entriesOf(row);
    const pictureAt = (...path: string[]): Promise<Uint8Array | undefined> =>
      ifSound(`The portrait of ${row.get("name").text()}`, warnings, takeAt(folder, "files", ...path));
    extracts.push({
      file: { name: `${safeStem(row.get("name").text() ?? "")}.json`, bytes: Buffer.from(line) },
      portrait:
        (await pictureAt("images", image ?? "")) ??
        (await pictureAt("avatars", row.get("avatar_path").text() ?? "")),
      lorebookName,
      lorebook: lorebookName && entries.length ? lorebookFrom(lorebookName, entries) : undefined,
      sharedBlocks: sharedBlocks(metadataOf(row), addonsOf(row)),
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
    root.get("producer").is("lumiverse") ? extractPersonas(folder, root.warnings) : undefined,
};
