import { readFile } from "node:fs/promises";
import type { z } from "zod";
import { hasCode, StudioError } from "../../shared/studio-error.ts";

/** The parser's own message is left out, because it quotes the text and messages reach the log. */
export function parseStored<Schema extends z.ZodType>(bytes: Uint8Array, schema: Schema): z.output<Schema> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new StudioError("damaged", bytes.length ? "It is not valid JSON." : "It is empty.");
  }
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const field = error.issues[0]?.path.join(".");
  throw new StudioError(
    "damaged",
    field ? `Its "${field}" is missing or wrong.` : "It holds something else.",
  );
}

/** For files that the library can do without: one that is missing or damaged gives `undefined`. */
export async function readIfSound<Schema extends z.ZodType>(
  path: string,
  schema: Schema,
): Promise<z.output<Schema> | undefined> {
  try {
    return parseStored(await readFile(path), schema);
  } catch (error) {
    if (hasCode(error, "ENOENT", "damaged")) return undefined;
    throw error;
  }
}
