/** The second file that a sync client leaves when two machines changed one record. */
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { isEqual } from "es-toolkit";
import type { AdoptedCopy, ConflictCopy } from "../../shared/library/safekeeping.ts";
import { CONFLICT_TAG } from "../../shared/library/shelf.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import { copyOf, type Library } from "./library.ts";
import { organised } from "./organise.ts";
import { copiedId, type PersonaRecord, parseRecord, revisionOf } from "./records.ts";
import { stemOfFile } from "./safekeeping/stored-files.ts";

async function readCopy({ home }: Library, file: string): Promise<PersonaRecord> {
  return parseRecord(await readFile(join(home, file)), copiedId(stemOfFile(file)) ?? "");
}

/** Whether the persona has all that the copy has, so that the copy can just go. */
function addsNothing(copy: PersonaRecord, original: PersonaRecord): boolean {
  return (
    revisionOf(copy) === revisionOf(original) &&
    copy.tags.every((tag) => original.tags.includes(tag)) &&
    (!copy.folder || copy.folder === original.folder) &&
    (!copy.imagesDir || copy.imagesDir === original.imagesDir) &&
    (!copy.boardChoices || isEqual(copy.boardChoices, original.boardChoices)) &&
    (copy.links ?? []).every((link) => original.links?.some(({ id }) => id === link.id))
  );
}

export async function listConflictCopies(library: Library): Promise<ConflictCopy[]> {
  return mapFiles((await library.overview()).conflictCopies, async (file) => {
    try {
      const copy = await readCopy(library, file);
      const original = await library.records.find(copy.id).catch(() => undefined);
      const isSame = Boolean(original && addsNothing(copy, original.record));
      return {
        file,
        name: copy.body.name,
        updatedAt: copy.updatedAt,
        isSame,
        canMerge: original?.place === "personas",
      };
    } catch (error) {
      return { file, error: messageOf(error) };
    }
  });
}

/**
 * Makes the copy a persona of its own, tagged as a conflict, and removes the file. If the persona's own file is
 * gone, the copy takes its place; if it adds nothing, it only goes.
 */
export function adoptConflictCopy(library: Library, file: string): Promise<AdoptedCopy> {
  const { gate, records } = library;
  return gate.exclusively(async () => {
    if (!(await library.overview()).conflictCopies.includes(file))
      throw new StudioError("not-found", `The library has no conflict copy called ${file}.`);
    const copy = await readCopy(library, file);
    // A persona whose own file cannot be read is still there, and keeps its id.
    const original = await records.find(copy.id).catch(() => ({ record: undefined, place: undefined }));
    const isSame = original?.record && addsNothing(copy, original.record);
    const record = original ? organised(copyOf(copy), { addTags: [CONFLICT_TAG] }) : copy;
    if (!isSame) await records.write({ record: { ...record, updatedAt: copy.updatedAt }, place: "personas" });
    await records.settle();
    await rm(join(library.home, file));
    library.noteChange(stemOfFile(file));
    if (isSame) return { id: copy.id };
    return { id: record.id, ...(original?.place === "personas" && { conflictsWith: copy.id }) };
  });
}
