/** Notes where exported copies went and what they hold, so that each is known and merged when it comes back. */

import { resolve } from "node:path";
import { isEqual, noop, uniqBy } from "es-toolkit";
import type { Row, Written } from "../../codecs/codec.ts";
import { foundCopy, withLorebookIds } from "../../codecs/read/found.ts";
import type { Exportable } from "../../codecs/write/outgoing.ts";
import type { Link } from "../../shared/persona/link.ts";
import { isNewer } from "../library/formats/upgrade.ts";
import type { Library } from "../library/library.ts";
import { asCopied } from "../sync/compare-copy.ts";
import { agreedLink, asWritten } from "../sync/links.ts";
import { linkLorebook, savedAt } from "../sync/lorebook-links.ts";
import { isAt } from "../sync/resemblance.ts";

/** For each format and variant. Any of them may be the one that an app was given, so the newest alone would not do. */
const MOST_UNRETURNED = 5;

function withExport(links: Link[], made: Link): Link[] {
  const isSameCopy = (link: Link): boolean =>
    !link.unlinked &&
    link.variant === made.variant &&
    link.identity === made.identity &&
    link.format === made.format;
  const isUnchanged = (link: Link): boolean =>
    isSameCopy(link) &&
    link.fingerprint === made.fingerprint &&
    isEqual(link.base.body.media, made.base.body.media);
  if (links.some((link) => link.escrow && isUnchanged(link))) return links;
  const overwritten = links.filter(
    (link) => isSameCopy(link) && isAt(link, made.place) && !isUnchanged(link),
  );
  const earlier = overwritten.length
    ? overwritten.map(({ fingerprint }) => fingerprint).reverse()
    : undefined;
  const isUnreturned = (link: Link): boolean =>
    link.format === made.format &&
    link.variant === made.variant &&
    !link.escrow &&
    link.place?.kind !== "install";
  const rest = links.filter((link) => !isUnreturned(link) || !isUnchanged(link));
  const forgotten = rest.filter(isUnreturned).slice(0, 1 - MOST_UNRETURNED);
  return [...rest.filter((link) => !forgotten.includes(link)), { ...made, earlier }];
}

/** Without `paths`, the files were handed over and not saved by us. The export stands even if this cannot be stored. */
export async function linkWritten(
  library: Library,
  personas: Exportable[],
  { copies, rows }: Written,
  paths?: ReadonlyMap<string, string>,
): Promise<void> {
  const drafts = new Map(personas.map(({ id, draft }) => [id, draft]));
  const links = new Map<string, Link[]>();
  for (const [index, { id, variant, fileName, codec, lorebooks = [] }] of copies.entries()) {
    const [draft, path] = [drafts.get(id), paths?.get(fileName)];
    if (!draft || (paths && !path)) continue;
    const copy = foundCopy(codec, rows[index] as Row, noop);
    const ids = new Map(
      copy.lorebooks.map(({ id }, place) => [id, lorebooks[place]?.written.members[0] ?? id]),
    );
    const known = { ...copy, draft: withLorebookIds(copy.draft, ids) };
    const { base, ...written } = asWritten(known, asCopied(draft, variant));
    const link = {
      ...agreedLink(copy, base, path ? { kind: "file", path: resolve(path) } : undefined),
      ...written,
      variant,
    };
    links.set(id, [...(links.get(id) ?? []), link]);
  }
  await library
    .update([...links.keys()], (record) => {
      const next = links.get(record.id)?.reduce(withExport, record.links ?? []);
      return next === record.links || isNewer(record) ? undefined : { ...record, links: next };
    })
    .catch(noop);
  const sent = copies.flatMap(({ lorebooks = [] }) => lorebooks);
  for (const { written, fileName } of uniqBy(sent, (each) => each.written)) {
    const path = paths?.get(fileName);
    if (path || !paths) await linkLorebook(library, written, savedAt(path));
  }
}
