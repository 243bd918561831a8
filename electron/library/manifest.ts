import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { stored } from "../../shared/stored-schema.ts";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { namesIn, syncFolder, writeJson } from "../files/durable-files.ts";
import { LIBRARY_FORMAT } from "./formats/upgrade.ts";
import { isBrokenJson, parseStored } from "./stored-json.ts";

export const MANIFEST_FILE = "library.json";
export const manifest = stored({
  format: z.coerce.number().int().min(1),
  /** Set while a migration from that format is unfinished. */
  migratingFrom: z.int().optional(),
});
type Manifest = z.infer<typeof manifest>;

export async function readManifest(home: string): Promise<Manifest> {
  return parseStored(await readFile(join(home, MANIFEST_FILE)), manifest.parse);
}

export async function writeManifest(home: string, value: Manifest): Promise<void> {
  await writeJson(join(home, MANIFEST_FILE), value);
  await syncFolder(home);
}

export interface Standing {
  /** Why the library must not be changed, if it must not. */
  readOnly?: string;
  isOlder?: boolean;
}

/** Marks a new library with its format, and says how an existing one stands. */
export async function checkManifest(home: string): Promise<Standing> {
  try {
    const { format, migratingFrom } = await readManifest(home);
    if (format <= LIBRARY_FORMAT) return { isOlder: format < LIBRARY_FORMAT || migratingFrom !== undefined };
    return {
      readOnly:
        "This library was saved by a newer Persona Studio, so it is read-only here. Update the app to change it.",
    };
  } catch (error) {
    // Each record states its own format, so a file that is empty or cut off is made anew, as a missing one is.
    if (!hasCode(error, "ENOENT") && !isBrokenJson(error)) {
      const path = join(home, MANIFEST_FILE);
      const remedy = hasCode(error, "damaged")
        ? " Update the app, or delete that file to have a new one made."
        : "";
      return {
        readOnly: `The library is read-only because ${path} cannot be read. ${messageOf(error)}${remedy}`,
      };
    }
  }
  try {
    // Only format 1 had this folder, and only its lorebooks cannot be upgraded as they are read.
    const isOlder = (await namesIn(join(home, "books"))).length > 0;
    await writeManifest(home, { format: isOlder ? 1 : LIBRARY_FORMAT });
    return { isOlder };
  } catch (error) {
    return { readOnly: `The library could not be created. ${messageOf(error)}` };
  }
}
