import { mapValues } from "es-toolkit";
import { parseJson } from "../carriers/json-text.ts";
import { isRecord, type Patch } from "../carriers/patch.ts";
import { Wire } from "../carriers/wire.ts";
import type { FileEntry } from "./folder.ts";

/**
 * The rows of a table with one JSON value a line. `mentioning` skips the other lines unparsed, which keeps
 * a table of any length quick and small.
 */
export async function readTable(
  table: FileEntry | undefined,
  warnings: Set<string>,
  mentioning?: string[],
): Promise<{ line: string; row: Wire }[]> {
  if (!table || mentioning?.length === 0) return [];
  const ids = mentioning && new Set(mentioning);
  const isWanted = (line: string): boolean => !ids || line.split(/[":,}\s]+/).some((word) => ids.has(word));
  const rows = [];
  let number = 0;
  for await (const line of table.lines()) {
    number++;
    if (!line.trim() || !isWanted(line)) continue;
    try {
      rows.push({ line, row: new Wire(parseJson(line)) });
    } catch {
      warnings.add(`Row ${number} of ${table.name} is damaged, and was left out.`);
    }
  }
  return rows;
}

/** A database holds flags as numbers or words, and lists as JSON inside a string. `usual` shows which column is which. */
export function decodedRow(row: Wire, usual: Patch): Patch {
  return mapValues(isRecord(row.value) ? row.value : {}, (value, key) => {
    if (typeof usual[key] === "boolean") return row.get(key).flag() ?? value;
    return typeof usual[key] === "object" ? row.get(key).decoded().value : value;
  });
}
