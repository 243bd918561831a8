import { unionBy } from "es-toolkit";
import type { Lorebooks } from "../lorebooks.ts";
import { assertNotNewer, SHELF } from "../records.ts";
import { findOrSetAside } from "./restore-record.ts";
import { type StoredFile, stemOfFile } from "./stored-files.ts";

/** Merges one lorebook of a backup in, by the rules for a persona. The caller holds the lock. Says whether it came back. */
export async function restoreLorebook(lorebooks: Lorebooks, { name, read }: StoredFile): Promise<boolean> {
  const { kind, records, history } = lorebooks;
  const place = name.startsWith(`${kind.folders.trash}/`) ? "trash" : SHELF;
  const stored = records.parse(await read(), stemOfFile(name));
  const present = await findOrSetAside(records, stored.id);
  if (!present) {
    await records.write({ record: stored, place });
    return true;
  }

  const [was, backedUp] = [await lorebooks.withEntries(present.record), await lorebooks.withEntries(stored)];
  const differs = kind.revisionOf(was) !== kind.revisionOf(backedUp);
  const reverts = differs && place === SHELF;
  const links = unionBy(was.links ?? [], backedUp.links ?? [], ({ id }) => id);
  if (differs) assertNotNewer(was, was.name);
  if (reverts) await history.keep(was, "restore");
  else if (differs && !(await history.holds(was.id, backedUp))) await history.keep(backedUp, "restore");
  if (reverts || links.length > (was.links?.length ?? 0)) {
    const record = { ...(reverts ? kind.withDraft(was, backedUp) : was), links };
    await records.write({ record, place: present.place });
  }
  const isRescued = present.place === "trash" && place === SHELF;
  if (isRescued) await records.move(was.id, "trash", SHELF);
  return reverts || isRescued;
}
