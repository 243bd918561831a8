import { readFile } from "node:fs/promises";
import { z } from "zod";
import { hasCode, StudioError } from "../../shared/studio-error.ts";

const [EMPTY, NOT_JSON] = ["It is empty.", "It is not valid JSON."];
const utf8 = new TextDecoder();

/** Whether `parseStored` failed before it came to the shape. */
export const isBrokenJson = (error: unknown): boolean =>
  error instanceof StudioError && [EMPTY, NOT_JSON].includes(error.message);

/** `read` throws zod's errors. Their own messages are left out: they quote the text, and messages reach the log. */
export function parseStored<Value>(bytes: Uint8Array, read: (json: unknown) => Value): Value {
  let json: unknown;
  try {
    json = JSON.parse(utf8.decode(bytes));
  } catch {
    throw new StudioError("damaged", bytes.length ? NOT_JSON : EMPTY);
  }
  try {
    return read(json);
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const field = error.issues[0]?.path.join(".");
    throw new StudioError(
      "damaged",
      field ? `Its "${field}" is missing or wrong.` : "It holds something else.",
    );
  }
}

/** For files that the library can do without: one that is missing, damaged or too new gives `undefined`. */
export async function readIfSound<Value>(
  path: string,
  read: (json: unknown) => Value,
): Promise<Value | undefined> {
  try {
    return parseStored(await readFile(path), read);
  } catch (error) {
    if (hasCode(error, "ENOENT", "damaged", "newer")) return undefined;
    throw error;
  }
}
