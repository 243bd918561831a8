/** Makes one persona of two. */

import { randomUUID } from "node:crypto";
import { isEqual, uniqBy } from "es-toolkit";
import { CONFLICT_TAG } from "../../shared/library/shelf.ts";
import { type Choose, conflictLabels, type Side } from "../../shared/merge/conflict.ts";
import { type Merged, merge } from "../../shared/merge/merge.ts";
import { setField } from "../../shared/persona/body-fields.ts";
import { draftOf } from "../../shared/persona/draft-of.ts";
import { asUnlinked, type Link } from "../../shared/persona/link.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type Library, withDraft } from "./library.ts";
import { organised } from "./organise.ts";
import { assertChangeable, type Found, type PersonaRecord } from "./records.ts";

export function mergeRecords(keep: PersonaRecord, other: PersonaRecord, choose: Choose): Merged {
  if (keep.id === other.id) throw new StudioError("invalid-input", "A persona cannot be merged with itself.");
  // Which app a copy came from is no difference worth asking about.
  const source = keep.body.attribution?.source;
  const theirs = source ? { ...other, body: setField(other.body, "attribution.source", source) } : other;
  return merge(
    keep,
    { theirs: draftOf(theirs), readsAlike: (a, b) => isEqual(a.body, b.body), onlyAdds: true },
    choose,
  );
}

export function withBelongingsOf(keep: PersonaRecord, other: PersonaRecord): PersonaRecord {
  const isKnown = ({ id, agreedAt }: Link): boolean =>
    keep.links?.some((own) => own.id === id && own.agreedAt === agreedAt && !own.unlinked) ?? false;
  const links = [
    ...(keep.links ?? []),
    ...(other.links ?? []).filter((link) => !isKnown(link)).map((link) => ({ ...link, id: randomUUID() })),
  ];
  const notes = uniqBy([...(keep.notes ?? []), ...(other.notes ?? [])], ({ id, text }) => `${id} ${text}`);
  const filing = {
    addTags: other.tags.filter((tag) => tag !== CONFLICT_TAG),
    removeTags: [CONFLICT_TAG],
    folder: keep.folder ?? other.folder,
    favourite: keep.favourite || other.favourite,
    imagesDir: keep.imagesDir ?? other.imagesDir,
    boardChoices: () => (keep.imagesDir ? keep : other).boardChoices ?? {},
  };
  return {
    ...organised(keep, filing),
    links: links.length ? links : undefined,
    notes: notes.length ? notes : undefined,
    formerIds: [...new Set([...(keep.formerIds ?? []), other.id, ...(other.formerIds ?? [])])],
  };
}

/** For a persona that lives on in another, which has its links now. */
export async function retire({ records }: Library, { record, place }: Found): Promise<void> {
  await records.write({
    place,
    record: { ...record, links: record.links && asUnlinked(record.links), formerIds: undefined },
  });
  await records.move(record.id, "personas", "trash");
  await records.settle();
}

/** Both texts go to the history of the one that is kept, and the other to the trash. */
export function mergePersonas(
  library: Library,
  keepId: string,
  otherId: string,
  sideOf: (conflictId: string) => Side | undefined,
): Promise<void> {
  return library.gate.exclusively(async () => {
    const [keep, other] = await Promise.all([
      library.records.require(keepId),
      library.records.require(otherId),
    ]);
    for (const { record } of [keep, other]) assertChangeable(record);
    if (keep.place === "trash")
      throw new StudioError("not-found", `${keep.record.body.name} is in the trash.`);
    const { draft, conflicts } = mergeRecords(keep.record, other.record, ({ id }) => sideOf(id) ?? "ours");
    const open = conflictLabels(conflicts.filter(({ id }) => !sideOf(id)));
    if (open.length)
      throw new StudioError("changed", `The two differ in ${open.join(", ")}, and a side must be chosen.`);

    await library.history.keep({ ...other.record, id: keepId }, "merge");
    await library.history.keep(keep.record, "merge");
    await library.records.write({
      ...keep,
      record: withBelongingsOf(withDraft(keep.record, draft), other.record),
    });
    await library.records.settle();
    await retire(library, other);
  });
}
