/** Reads the personas of an install one at a time, and finds the ones that are copies of ours. */
import { noop } from "es-toolkit";
import { openFile } from "../../../../codecs/carriers/open.ts";
import type { Extract, Payload, Row } from "../../../../codecs/codec.ts";
import { backupCodec } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { dataFolder, SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { type FoundCopy, foundCopy } from "../../../../codecs/read/found.ts";
import { readPersonaFile } from "../../../../codecs/read/read.ts";
import { type CopyPlace, type Link, liveLinks } from "../../../../shared/persona/link.ts";
import { diskFolder } from "../../../files/disk-folder.ts";
import { MARK } from "../../../library/catalogue/marks.ts";
import type { Library } from "../../../library/library.ts";
import type { PersonaRecord } from "../../../library/records.ts";
import { closest, isAlike, isAt, isCopyOf, isNamesake } from "../../resemblance.ts";

type Present = FoundCopy & Pick<Row, "record">;

export type CopyAt = (key: string) => Promise<Present | undefined>;

export async function copiesIn(path: string, settings: Uint8Array): Promise<CopyAt> {
  const folder = diskFolder(path);
  const [payload] = openFile({ name: SETTINGS_FILE, bytes: settings }).payloads;
  const [{ file }] = (await dataFolder.extract(payload as Payload, folder)) as [Extract];
  const rows = new Map(readPersonaFile(file).rows.map((row) => [row.key, row]));
  return async (key) => {
    const row = rows.get(key);
    const beside = row && (await backupCodec.companions?.(row, folder, file.name).catch(noop));
    return row && { ...foundCopy(backupCodec, { ...row, ...beside }, noop), record: row.record };
  };
}

/** Where in an install a persona goes. */
export interface Slot {
  key: string;
  link?: Link;
  present?: Present;
}

export const OWN_KEY_START = "studio-";

export const isPlainName = (key: string): boolean => !/[\\/]/.test(key) && /\.\w+$/.test(key);

/** A key of our own making, which the install may already have from a send that left no link. */
async function ownSlot(
  library: Library,
  record: PersonaRecord,
  copyId: string,
  copyAt: CopyAt,
): Promise<Slot> {
  for (let number = 1; ; number++) {
    const key = `${OWN_KEY_START}${copyId}${number > 1 ? `-${number}` : ""}.png`;
    const present = await copyAt(key);
    if (!present) return { key };
    const mark = MARK.identity(present.identity ?? "");
    const isAnothers = (await library.catalogue.marks()).some(
      ({ id, marks }) => id !== record.id && marks.includes(mark),
    );
    if (!isAnothers) return { key, present };
  }
}

/** `taken` holds the keys that others in this send have. A persona merged from two may have two slots. */
export async function slotsFor(
  library: Library,
  { record, variant, copyId }: { record: PersonaRecord; variant?: string; copyId: string },
  place: CopyPlace,
  copyAt: CopyAt,
  taken: Set<string>,
): Promise<Slot[]> {
  const links = liveLinks(record)
    .filter((link) => link.variant === variant)
    .filter(({ format, key }) => format === backupCodec.id && isPlainName(key) && !taken.has(key));
  const slots = await Promise.all(
    links.map(async (link) => ({ key: link.key, link, present: await copyAt(link.key) })),
  );
  const here = slots.filter(({ link }) => isAt(link, place));
  const stillHere = here.filter(({ present }) => present);
  if (here.length) return stillHere.length ? stillHere : here.slice(-1);
  // A file name alone is no reason to write over somebody.
  const known = slots.filter(
    ({ link, present }) =>
      present &&
      isCopyOf(link, record, present, place) &&
      [link.base, record].some((draft) => isNamesake(present.draft, draft) || isAlike(present.draft, draft)),
  );
  const latest = known.at(-1);
  if (!latest?.present) return [await ownSlot(library, record, copyId, copyAt)];
  return [
    closest(
      known.filter(({ key }) => key === latest.key),
      latest.present,
      place,
    ) as Slot,
  ];
}
