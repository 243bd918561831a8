import { groupBy } from "es-toolkit";
import type { Wire } from "../../carriers/wire.ts";
import type { Account, Extract } from "../../codec.ts";
import { safeStem } from "../../common/file-names.ts";
import { type Folder, fileAt, ifSound, takeAt } from "../../common/folder.ts";
import { readTable } from "../../common/tables.ts";
import { sharedBlocks } from "./addons.ts";
import { lorebookFromRows } from "./lorebook-rows.ts";
import { metadataOf } from "./record.ts";

type Lookup = (persona: Wire) => Wire[];

const idsOf = (wires: Wire[]): string[] => [...new Set(wires.flatMap((wire) => wire.trimmed() ?? []))];

function sharedAddonIds(persona: Wire): Wire[] {
  return metadataOf(persona)
    .get("attached_global_addons")
    .items()
    .map((addon) => addon.get("id"));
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
    const [book] = lorebooksOf(row);
    const pictureAt = (...path: string[]): Promise<Uint8Array | undefined> =>
      ifSound(`The portrait of ${row.get("name").text()}`, warnings, takeAt(folder, "files", ...path));
    extracts.push({
      file: { name: `${safeStem(row.get("name").text() ?? "")}.json`, bytes: Buffer.from(line) },
      portrait:
        (await pictureAt("images", image ?? "")) ??
        (await pictureAt("avatars", row.get("avatar_path").text() ?? "")),
      lorebookName: book?.get("name").trimmed(),
      lorebook: book && lorebookFromRows(book, entriesOf(row)),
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
