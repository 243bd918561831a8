/** In Marinara a lorebook names its personas, so a profile's are found from that side. */
import { groupBy, memoize, omit } from "es-toolkit";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import type { AttachedLorebook } from "../../codec.ts";
import { jsonFile } from "../../common/file-names.ts";
import { type Folder, fileAt } from "../../common/folder.ts";
import { decodedRow, readTable } from "../../common/tables.ts";
import { LOREBOOK_TYPE, lorebookEnvelope } from "./lorebook.ts";

const BOOK_COLUMNS = { ...lorebookEnvelope.book.blank, recursiveScanning: false, personaIds: [] };
const ENTRY_COLUMNS = {
  ...lorebookEnvelope.entry.blank,
  keys: [],
  secondaryKeys: [],
  ...Object.fromEntries(
    ["enabled", "constant", "matchWholeWords", "caseSensitive", "useRegex", "preventRecursion"].map((key) => [
      key,
      false,
    ]),
  ),
};

/** Later builds hold a table in the profile itself, or in a file beside it. */
async function tableRows(root: Wire, folder: Folder, name: string, mentioning: string[]): Promise<Wire[]> {
  const table = root.get("data", "fileStorage", "tables", name);
  const path = table.get("path").text();
  if (!path) return table.items();
  const rows = await readTable(
    await fileAt(folder, ...path.split("/")),
    root.warnings,
    mentioning.length ? mentioning : undefined,
  );
  return rows.map(({ row }) => row);
}

const ownersOf = (book: Wire): string[] => [
  ...book.get("personaId").words(),
  ...book.get("personaIds").words(),
];
const idOf = (row: Wire): string => row.get("id").trimmed() ?? "";

/** Gives each persona's lorebooks, as Marinara would export them. Those of characters and chats are not read. */
export async function lorebooksByPersona(
  root: Wire,
  folder: Folder,
): Promise<(persona: Wire) => AttachedLorebook[]> {
  const listed = root.get("data", "lorebooks").items();
  const all = listed.length ? listed : await tableRows(root, folder, "lorebooks", []);
  const books = all.filter((book) => ownersOf(book).length);
  const needRows = books.filter((book) => !book.has("entries")).map(idOf);
  const rows = needRows.length ? await tableRows(root, folder, "lorebook_entries", needRows) : [];
  const rowsByBook = groupBy(rows, (row) => `id ${row.get("lorebookId").text()}`);

  const fileOf = memoize((book: Wire): AttachedLorebook => {
    const entries = book.has("entries")
      ? book.get("entries").items()
      : (rowsByBook[`id ${idOf(book)}`] ?? []);
    const lorebook: Patch = omit(decodedRow(book, BOOK_COLUMNS), ["entries", "folders"]);
    const data = {
      lorebook,
      entries: entries.map((entry) => decodedRow(entry, ENTRY_COLUMNS)),
      folders: book.get("folders").value ?? [],
    };
    return jsonFile(book.get("name").trimmed() ?? "Lorebook", { type: LOREBOOK_TYPE, version: 1, data }, 0);
  });
  return (persona) =>
    books.filter((book) => ownersOf(book).includes(idOf(persona))).map((book) => fileOf(book));
}
