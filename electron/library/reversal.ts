/** Takes back an action that changed whole records, links and all, such as a merge. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { difference, isEqual, omit, pick } from "es-toolkit";
import { displayName } from "../../shared/library/wording.ts";
import { asUnlinked, type Link } from "../../shared/persona/link.ts";
import { draftOf } from "../../shared/persona/persona.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { mapFiles } from "../files/durable-files.ts";
import { needsOf } from "./inspect.ts";
import { type Library, withDraft } from "./library.ts";
import { type Found, type PersonaRecord, revisionOf } from "./records.ts";

/** One record on either side of an action. */
export interface Turn {
  from: Found;
  to: Found;
}

const BELONGINGS = ["tags", "folder", "favourite", "imagesDir", "notes", "formerIds"] as const;

const refusal = (cause: string): StudioError =>
  new StudioError("changed", `That step was skipped: ${cause}. History has the earlier text.`);

const changedSince = ({ body }: PersonaRecord): StudioError =>
  refusal(`${displayName(body.name)} has changed since`);

/** How a persona that an action made is left when that is taken back: in the trash, and home to no copy. */
export function unmade({ record }: Found): Found {
  return { record: { ...record, links: record.links && asUnlinked(record.links) }, place: "trash" };
}

/** A base says what its copy holds, so one that has moved on since cannot be put back. */
function turnedLinks(now: PersonaRecord, from: Link[] = [], to: Link[] = []): Link[] {
  const { links = [] } = now;
  const find = (list: Link[], id: string): Link | undefined => list.find((link) => link.id === id);
  const ids = new Set([...to, ...links, ...from].map(({ id }) => id));
  return [...ids].flatMap((id) => {
    const [present, was, wanted] = [find(links, id), find(from, id), find(to, id)];
    if (isEqual(was, wanted)) return present ?? [];
    if (!isEqual(present, was)) throw changedSince(now);
    return wanted ?? [];
  });
}

/** What the action did not touch stays as it is now, and so does filing that has changed since. */
function turned(now: PersonaRecord, from: PersonaRecord, to: PersonaRecord): PersonaRecord {
  const isEdit = revisionOf(from) !== revisionOf(to);
  if (isEdit && revisionOf(now) !== revisionOf(from)) throw changedSince(now);
  const keys = BELONGINGS.filter((key) => isEqual(now[key], from[key]));
  return {
    ...omit(isEdit ? withDraft(now, draftOf(to)) : now, keys),
    ...pick(to, keys),
    links: isEqual(now.links, from.links) ? to.links : turnedLinks(now, from.links, to.links),
  } as PersonaRecord;
}

/** Brings each record from `from` to `to`: all of them, or with an error none. */
export async function takeTurns(library: Library, turns: Turn[]): Promise<void> {
  const byId = new Map(turns.map((turn) => [turn.from.record.id, turn]));
  const nextOf = (now: PersonaRecord): PersonaRecord => {
    const { from, to } = byId.get(now.id) as Turn;
    return turned(now, from.record, to.record);
  };
  await mapFiles(byId.keys(), async (id) => {
    const now = (await library.records.find(id))?.record;
    const wanted = now && difference(needsOf(nextOf(now)).names, needsOf(now).names);
    const isGone = (name: string): boolean =>
      name.startsWith("blobs/") && !existsSync(join(library.home, name));
    if (!wanted || wanted.some(isGone)) throw refusal("a part of it was deleted for good");
  });
  const moving = (place: Found["place"]): string[] =>
    turns.filter(({ from, to }) => to.place === place && from.place !== place).map(({ to }) => to.record.id);
  // In this order, a kill leaves every text on the shelf.
  await library.restore(moving("personas"));
  await library.update([...byId.keys()], nextOf, "restore");
  await library.trash(moving("trash"));
}
