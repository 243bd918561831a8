/** An older release read less of a source file than this one does. A persona gains the rest as if its app had added it. */

import { attempt, isEqual, noop } from "es-toolkit";
import { printIn } from "../../../codecs/read/copy.ts";
import { foundCopy } from "../../../codecs/read/found.ts";
import { rowOf } from "../../../codecs/read/read.ts";
import { merge } from "../../../shared/merge/merge.ts";
import { withBlocks } from "../../../shared/persona/blocks.ts";
import { setField } from "../../../shared/persona/body-fields.ts";
import { sourcesOf } from "../../../shared/persona/link.ts";
import type { Blobs } from "../blobs.ts";
import { readEscrow } from "../escrow-files.ts";
import { type PersonaRecord, parseRecord } from "../records.ts";
import { parseStored } from "../stored-json.ts";
import { formatOf, LIBRARY_FORMAT } from "./upgrade.ts";

/** A source file that is missing or damaged gives nothing, and costs nothing. */
export async function withSourceReadAgain(blobs: Blobs, record: PersonaRecord): Promise<PersonaRecord> {
  const [link] = sourcesOf(record);
  const file = link && (await readEscrow(blobs, link.escrow).catch(noop));
  const [, row] = attempt(() => file && rowOf(file, link.key));
  if (!file || !row) return record;
  const { base, format } = link;
  // The portrait is known already, and hashing it again would be most of the work.
  const { draft, portraits, fingerprint } = foundCopy(
    file.codec,
    { ...row, portrait: undefined, lorebook: undefined, lorebooks: undefined },
    noop,
  );
  const others = portraits.filter(({ hash }) => hash !== base.body.media?.portrait?.ref);
  for (const { bytes, hash } of others) await blobs.put(bytes, hash);
  await blobs.settle();

  let body = withBlocks(draft.body, [...(draft.body.blocks ?? []), ...(base.body.blocks ?? [])]);
  body = setField(
    setField(body, "knowledgeRefs", base.body.knowledgeRefs),
    "media.portrait",
    base.body.media?.portrait,
  );
  const theirs = { ...base, body };
  const links = record.links?.map((each) => (each === link ? { ...link, base: theirs, fingerprint } : each));
  if (isEqual(theirs, base) && !record.body.blocks) return { ...record, links };

  const merged = merge(
    record,
    { base, theirs, readsAlike: (one, other) => printIn(format, one) === printIn(format, other) },
    () => "ours",
  );
  const order = (body.blocks ?? []).map(({ id }) => id);
  const blocks = (merged.draft.body.blocks ?? []).toSorted(
    (a, b) => order.indexOf(a.id) - order.indexOf(b.id),
  );
  return { ...record, body: withBlocks(merged.draft.body, blocks), links };
}

/** A record of any format, ready to be stored in today's. */
export async function currentRecord(blobs: Blobs, bytes: Uint8Array, id: string): Promise<PersonaRecord> {
  const record = parseRecord(bytes, id);
  return parseStored(bytes, formatOf) < LIBRARY_FORMAT ? withSourceReadAgain(blobs, record) : record;
}
