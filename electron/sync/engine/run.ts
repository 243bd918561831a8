/** What every step of one connection's sync works with. */
import { noop } from "es-toolkit";
import { type FoundPersona, foundPersona } from "../../../codecs/read/found.ts";
import type { LorebookDraft } from "../../../shared/lorebook/lorebook.ts";
import type { Conflict, Side } from "../../../shared/merge/conflict.ts";
import { type CopyPlace, type Link, liveLinks } from "../../../shared/persona/link.ts";
import type { Connection } from "../../../shared/sync/connection.ts";
import { mapFiles } from "../../files/durable-files.ts";
import { MARK } from "../../library/catalogue/marks.ts";
import type { Library } from "../../library/library.ts";
import type { PersonaRecord, Place } from "../../library/records.ts";
import type { Adapter, Listed, Session } from "../adapter.ts";
import type { Services } from "../compare-copy.ts";
import { withLink } from "../links.ts";

/** Hears what a pass does, for the connection's journal. */
export interface Recorder {
  added(persona: string, link: string): void;
  made(pair: Pair): void;
  received(before: Pair, after: PersonaRecord): void;
  sent(before: Pair): Promise<void>;
  lorebookChanged(
    kind: "received" | "sent",
    pair: Pair,
    id: string,
    draft: LorebookDraft,
    became: LorebookDraft,
  ): void;
  /** The whole connection. */
  failed(error: unknown): void;
}

export interface SyncOptions {
  /** Says what would happen, and changes nothing on either side. */
  isDryRun?: boolean;
  /** Takes their changes, and sends none of ours. */
  onlyReceives?: boolean;
  /** Without a side for each of its conflicts, a copy is left as it is on both sides. */
  sideOf?(link: Link, conflict: Conflict): Side | undefined;
  /** Leaves a copy for a later sync. */
  skips?(persona: string, link: string): boolean;
  /** It is for some copies only, and so does not count as the connection's sync. */
  isPartial?: boolean;
  /** Nobody asked for this very sync. */
  isAutomatic?: boolean;
  recorder?: Recorder;
  /** When each lorebook was last read, and what it was then. Only a watch keeps this from one sync to the next. */
  looks?: Map<string, { at: number; hash: string }>;
  signal?: AbortSignal;
}

export interface Run extends Services, SyncOptions {
  connection: Connection;
  /** The ids of all that are connected. */
  connections: Set<string>;
  adapter: Adapter;
  session: Session;
  /** Told of the failure that ends a pass. */
  onFailure(error: unknown): Promise<void>;
}

export interface Pair {
  record: PersonaRecord;
  link: Link;
}

/** Someone may be typing on either side. */
export const TRIES = 3;

export const placeOf = ({ place }: Connection): CopyPlace => ({ kind: "install", path: place });

/** A record that cannot be read has no say, and is left alone. */
export async function pairsOf(
  library: Library,
  connection: string,
  places: Place[] = ["personas"],
): Promise<Pair[]> {
  const marked = (await library.catalogue.marks(places)).filter(({ marks }) =>
    marks.includes(MARK.connection(connection)),
  );
  const records = await mapFiles(marked, ({ id }) => library.get(id).catch(noop));
  return records.flatMap((record) =>
    record
      ? liveLinks(record).flatMap((link) => (link.connection === connection ? { record, link } : []))
      : [],
  );
}

/** The picture is fetched only when its mark says that it changed. */
export async function foundIn({ session }: Run, copy: Listed, link?: Link): Promise<FoundPersona> {
  const isNew = copy.pictureMark !== undefined && copy.pictureMark !== link?.pictureMark;
  return foundPersona(
    copy.file,
    { ...copy.row, portrait: isNew ? await session.picture(copy) : undefined },
    noop,
  );
}

/** The parts of a link that only a connection has. */
export function connected({ connection }: Run, link: Link, { key, pictureMark, row, turns }: Listed): Link {
  const escrow = link.escrow && { ...link.escrow, key: link.escrow.key ?? link.key };
  return {
    ...link,
    key,
    escrow,
    place: placeOf(connection),
    connection: connection.id,
    pictureMark,
    turn: turns?.at(-1)?.id,
    filing: { tags: row.filing?.tags, folder: row.filing?.folder },
  };
}

export async function putBlobs(
  library: Library,
  { source, portrait, portraits }: FoundPersona,
  link: Link,
): Promise<void> {
  const isUsed = portrait && portrait.hash === link.base.body.media?.portrait?.ref;
  await mapFiles([source, ...(isUsed ? [portrait] : []), ...portraits], ({ bytes, hash }) =>
    library.blobs.put(bytes, hash),
  );
}

/** A link that the user took away meanwhile is not brought back. */
export function storeLink(library: Library, id: string, link: Link): Promise<void> {
  return library.update([id], (record) =>
    liveLinks(record).some((each) => each.id === link.id)
      ? { ...record, links: withLink(record.links, link) }
      : undefined,
  );
}
