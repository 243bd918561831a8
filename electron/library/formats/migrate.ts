/** Rewrites an older library in today's format. Every step can be killed and run again. */

import { rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { noop } from "es-toolkit";
import { stemOf } from "../../../codecs/common/file-names.ts";
import { asLorebook } from "../../../codecs/read/found.ts";
import { sourcesOf } from "../../../shared/persona/link.ts";
import { hasCode } from "../../../shared/studio-error.ts";
import { ifMissing, mapFiles, namesIn, readSmallFile } from "../../files/durable-files.ts";
import type { Blobs } from "../blobs.ts";
import type { Lorebooks } from "../lorebooks.ts";
import { readManifest, writeManifest } from "../manifest.ts";
import { type PersonaRecord, PLACES, type Records } from "../records.ts";
import { backUpQuickly } from "../safekeeping/backup.ts";
import { parseStored, readIfSound } from "../stored-json.ts";
import type { WriteGate } from "../write-gate.ts";
import { BOOK_LABEL_FILE, bookLabel } from "./from-format-1.ts";
import { withSourceReadAgain } from "./read-again.ts";
import { formatOf, LIBRARY_FORMAT } from "./upgrade.ts";

interface Parts {
  home: string;
  gate: WriteGate;
  records: Records;
  blobs: Blobs;
  lorebooks: Lorebooks;
}

export const migrationBackup = (home: string, format: number): string =>
  join(home, "backups", `Before upgrade from format ${format}.zip`);

/** A label that cannot be read stays where it is, and so does its folder. */
async function adoptBookLabels({ home, lorebooks }: Parts): Promise<void> {
  const folder = join(home, "books");
  const adopted = await mapFiles(await namesIn(folder), async (name) => {
    const blob = BOOK_LABEL_FILE.exec(`books/${name}`)?.[1];
    const label = blob && (await readIfSound(join(folder, name), bookLabel.parse));
    if (label) await lorebooks.adopt(blob, label);
    return label ? [name] : [];
  });
  await mapFiles(adopted.flat(), (name) => rm(join(folder, name)));
  await rmdir(folder).catch(() => undefined);
}

/** Format 1 took Marinara's compatible lorebook export for a persona with no text, and kept the file. */
async function adoptMisreadLorebook({ blobs, lorebooks }: Parts, record: PersonaRecord): Promise<void> {
  const [link] = sourcesOf(record);
  if (link?.format !== "marinara-row") return;
  const { blob, fileName } = link.escrow;
  const found = await blobs
    .read(blob)
    .then((bytes) => asLorebook({ name: stemOf(fileName), bytes }))
    .catch(noop);
  if (found) await lorebooks.adopt(blob, found);
}

/** A damaged record is left untouched. Versions never change: they are upgraded as they are read. */
async function rewriteRecords(library: Parts): Promise<void> {
  const { records, blobs } = library;
  for (const place of PLACES) {
    await mapFiles(await records.ids(place), async (id) => {
      const bytes = await readSmallFile(records.path(place, id)).catch(ifMissing);
      try {
        if (!bytes || parseStored(bytes, formatOf) >= LIBRARY_FORMAT) return;
        const record = await withSourceReadAgain(blobs, records.parse(bytes, id));
        await adoptMisreadLorebook(library, record);
        await records.write({ record, place });
      } catch (error) {
        if (!hasCode(error, "damaged")) throw error;
      }
    });
  }
  await records.settle();
}

export function migrate(library: Parts): Promise<void> {
  const { home, gate } = library;
  return gate.exclusively(async () => {
    // Another process may have done it while this one waited.
    const { migratingFrom, ...manifest } = await readManifest(home);
    if (manifest.format >= LIBRARY_FORMAT && !migratingFrom) return;
    const done = { ...manifest, format: LIBRARY_FORMAT };
    if (!migratingFrom) {
      await backUpQuickly(home, migrationBackup(home, manifest.format));
      // From here on an older release keeps out, and a second try keeps that backup.
      await writeManifest(home, { ...done, migratingFrom: manifest.format });
    }
    await adoptBookLabels(library);
    await rewriteRecords(library);
    await writeManifest(home, done);
  });
}
