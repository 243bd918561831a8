/** Merges one record of a backup into the library. The caller holds the lock. */

import { existsSync } from "node:fs";
import { isEqual, pick, union, unionBy } from "es-toolkit";
import type { RestoreCount } from "../../../shared/library/safekeeping.ts";
import { DRAFT_KEYS, draftOf } from "../../../shared/persona/draft-of.ts";
import { asUnlinked, type Link } from "../../../shared/persona/link.ts";
import { hasCode } from "../../../shared/studio-error.ts";
import { type Library, withDraft } from "../library.ts";
import { organised } from "../organise.ts";
import type { Stamped } from "../record-kind.ts";
import {
  assertChangeable,
  type Found,
  type PersonaRecord,
  PLACES,
  type Records,
  revisionOf,
} from "../records.ts";
import { setAside } from "./restore-files.ts";

export async function findOrSetAside<Stored extends Stamped>(
  records: Records<Stored>,
  id: string,
): Promise<Found<Stored> | undefined> {
  try {
    return await records.find(id);
  } catch (error) {
    if (!hasCode(error, "damaged")) throw error;
    const [path] = PLACES.map((place) => records.path(place, id)).filter(existsSync);
    await setAside(path as string);
    return findOrSetAside(records, id);
  }
}

function isSameCopy(a: Link, b: Link): boolean {
  const marksOf = ({ platform, identity, key, place }: Link): unknown[] => [
    platform,
    identity ?? key,
    place?.path,
  ];
  return a.id === b.id || isEqual(marksOf(a), marksOf(b));
}

/** A base says what the copy holds, and a restore changes no copy. So the later agreement stands, whosever it is. */
function mergedLinks(present: Link[], backedUp: Link[]): Link[] {
  const isLater = (a: Link, b: Link): boolean => Date.parse(a.agreedAt) > Date.parse(b.agreedAt);
  const onlyBackedUp = backedUp.filter((link) => !present.some(({ id }) => id === link.id));
  const news = onlyBackedUp.filter((link) =>
    present.every((own) => !isSameCopy(own, link) || isLater(link, own)),
  );
  const updated = present.map((own) => {
    const twin = backedUp.find(({ id }) => id === own.id);
    if (twin) return isLater(twin, own) ? twin : own;
    return news.some((link) => !link.unlinked && isSameCopy(own, link)) ? asUnlinked([own]) : own;
  });
  return [...updated.flat(), ...news];
}

/** The present record, with whatever only the backup has. None of this has a history, so none of it is replaced. */
function filledIn(present: PersonaRecord, backedUp: PersonaRecord): PersonaRecord {
  const isDraftKey = (key: string): boolean => (DRAFT_KEYS as readonly string[]).includes(key);
  const lacking = Object.entries(backedUp).filter(([key]) => !isDraftKey(key) && !(key in present));
  const record: PersonaRecord = { ...present, ...Object.fromEntries(lacking) };
  if (present.links) record.links = mergedLinks(present.links, backedUp.links ?? []);
  if (present.notes) record.notes = unionBy(present.notes, backedUp.notes ?? [], ({ id }) => id);
  if (present.formerIds) record.formerIds = union(present.formerIds, backedUp.formerIds ?? []);
  const { tags } = organised(present, { addTags: backedUp.tags });
  return { ...record, tags, favourite: present.favourite || backedUp.favourite };
}

const withoutCopies = (record: PersonaRecord): PersonaRecord =>
  record.links ? { ...record, links: asUnlinked(record.links) } : record;

/** `wasMerged`: another persona has taken this one in since, and its copies with it. Returns what happened. */
export async function restoreRecord(
  library: Library,
  found: Found,
  wasMerged: boolean,
): Promise<RestoreCount[]> {
  const { records, history } = library;
  const backedUp = wasMerged ? withoutCopies(found.record) : found.record;
  const { id } = backedUp;
  const present = await findOrSetAside(records, id);
  if (!present) {
    await records.write({ record: backedUp, place: found.place });
    return [found.place === "trash" ? "trashed" : "added"];
  }

  const was = present.record;
  let record = filledIn(was, backedUp);
  const changed = (...keys: (keyof PersonaRecord)[]): boolean =>
    !isEqual(pick(was, keys), pick(record, keys));
  const counts: RestoreCount[] = [];
  if (changed("tags", "folder", "favourite", "imagesDir", "boardChoices", "notes")) counts.push("refiled");
  if (changed("links")) counts.push("relinked");
  if (backedUp.folder && record.folder !== backedUp.folder) counts.push("keptFolder");

  const differs = revisionOf(was) !== revisionOf(backedUp);
  // What was thrown away before the backup and rescued since is not thrown back in time.
  const reverts = differs && found.place === "personas";
  if (reverts) record = withDraft(record, draftOf(backedUp));
  else if (differs && !(await history.holds(id, backedUp))) {
    await history.keep(backedUp, "restore");
    counts.push("files");
  }
  if (!isEqual(record, was)) {
    assertChangeable(was);
    if (reverts || changed("links")) await history.keep(was, "restore");
    await records.write({ record, place: present.place });
  }
  if (present.place === "trash" && found.place === "personas") {
    await records.move(id, "trash", "personas");
    return [...counts, "added"];
  }
  return [...counts, reverts ? "reverted" : "unchanged"];
}
