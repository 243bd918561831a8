/** Makes and reads the links of lorebooks. */
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { isEqual, noop } from "es-toolkit";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { unjoinedId, type WrittenLorebook } from "../../codecs/lorebook/export.ts";
import { type ReadLorebook, readLorebook } from "../../codecs/lorebook/read.ts";
import { withEntryIds } from "../../codecs/lorebook/write.ts";
import type { LorebookLink } from "../../shared/lorebook/record.ts";
import type { CopyPlace } from "../../shared/persona/link.ts";
import type { Library } from "../library/library.ts";

/** Any of them may be the one that an app was given, so the newest alone would not do. */
const MOST_UNRETURNED = 8;
/** A stale tab is rarely more than a few changes old. */
export const MOST_EARLIER = 10;

/** A link with its file, whose entries have the app's own ids. */
export interface LorebookBase {
  link: LorebookLink;
  read: ReadLorebook;
}

/** A file that is missing or damaged only costs the base. */
export async function readBase(library: Library, link: LorebookLink): Promise<LorebookBase | undefined> {
  try {
    return { link, read: readLorebook({ name: link.name, bytes: await library.blobs.read(link.blob) }) };
  } catch {
    return undefined;
  }
}

/** The link's file with our ids. */
export async function readLinked(library: Library, link: LorebookLink): Promise<ReadLorebook | undefined> {
  const base = await readBase(library, link);
  return base && withEntryIds(base.read, link.entryIds);
}

/** For each lorebook in the file, its link. */
function writtenLinks(
  { name, back, members }: Pick<WrittenLorebook, "name" | "back" | "members">,
  where: Pick<LorebookLink, "place" | "key">,
): Map<string, LorebookLink> {
  const ids = back.draft.entries.map(({ id }) => id);
  const common = { name, ...where, blob: sha256(back.file.bytes), agreedAt: new Date().toISOString() };
  return new Map(
    members.map((member, index): [string, LorebookLink] => {
      const link = { id: randomUUID(), ...common, entryIds: ids };
      if (members.length === 1) return [member, link];
      const entryIds = ids.map((id) => unjoinedId(member, id));
      return [member, { ...link, entryIds, joined: index ? "later" : "first" }];
    }),
  );
}

/** The link that stood for the same file of an install stays only for its escrow. */
function withWritten(links: LorebookLink[], made: LorebookLink): LorebookLink[] {
  const isInInstall = ({ place }: LorebookLink): boolean => place?.kind === "install";
  const isReplaced = (link: LorebookLink): boolean =>
    isInInstall(link) && isEqual([link.place, link.key], [made.place, made.key]);
  if (
    links.some(
      (link) => link.blob === made.blob && !link.unlinked && (isReplaced(link) || !isInInstall(made)),
    )
  )
    return links;
  const earlier = links.filter(isReplaced).flatMap(({ blob, earlier = [] }) => [blob, ...earlier]);
  const rest = links.flatMap((link) => {
    if (!isReplaced(link)) return link;
    return link.isEscrow ? { ...link, place: undefined, key: undefined } : [];
  });
  const forgotten = rest.filter((link) => !link.isEscrow && !isInInstall(link)).slice(0, 1 - MOST_UNRETURNED);
  return [
    ...rest.filter((link) => !forgotten.includes(link)),
    { ...made, earlier: earlier.length ? earlier.slice(0, MOST_EARLIER) : undefined },
  ];
}

/** Notes a copy that we wrote, so that it is merged when it comes back. The export stands even if this cannot be stored. */
export async function linkLorebook(
  library: Library,
  written: Pick<WrittenLorebook, "name" | "back" | "members">,
  where: Pick<LorebookLink, "place" | "key">,
): Promise<void> {
  const links = writtenLinks(written, where);
  const store = async (): Promise<void> => {
    await library.blobs.put(written.back.file.bytes);
    await library.lorebooks.update(written.members, (record) => {
      const next = withWritten(record.links ?? [], links.get(record.id) as LorebookLink);
      return next === record.links ? undefined : { ...record, links: next };
    });
  };
  await store().catch(noop);
}

export const savedAt = (path: string | undefined): { place?: CopyPlace } =>
  path ? { place: { kind: "file", path: resolve(path) } } : {};
