import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { writeJson } from "../files/durable-files.ts";
import { parseStored } from "./stored-json.ts";

export const LIBRARY_FORMAT = 1;
export const MANIFEST_FILE = "library.json";
export const manifest = z.object({ format: z.int().min(1) });

/** Marks a new library with its format. Returns why an existing one must not be changed, if it must not. */
export async function checkManifest(home: string): Promise<string | undefined> {
  const path = join(home, MANIFEST_FILE);
  try {
    const { format } = parseStored(await readFile(path), manifest);
    if (format <= LIBRARY_FORMAT) return undefined;
    return "This library was saved by a newer Persona Studio, so it is read-only here. Update the app to change it.";
  } catch (error) {
    if (!hasCode(error, "ENOENT")) {
      return `The library is read-only because ${path} cannot be read. ${messageOf(error)}`;
    }
  }
  return writeJson(path, { format: LIBRARY_FORMAT }).then(
    () => undefined,
    (error: unknown) => `The library could not be created. ${messageOf(error)}`,
  );
}
