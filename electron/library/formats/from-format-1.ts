/** Format 1 to format 2. It works on plain JSON, so that keys we do not know come through. Never change what it gives. */

import { mapValues } from "es-toolkit";
import { z } from "zod";
import { sha256 } from "../../../codecs/carriers/bytes.ts";
import { blobHash } from "../../../shared/stored-schema.ts";
import { uuidOfHash } from "../../../shared/uuid-of-hash.ts";

type Json = Record<string, unknown>;

/** Format 1 kept `books/SHA256.json` for each lorebook. */
export const BOOK_LABEL_FILE = /^books\/([0-9a-f]{64})\.json$/;
export const bookLabel = z.object({ name: z.string(), entryCount: z.int() });

/** The formats whose id does not start with their platform's. */
const PLATFORM_OF: Readonly<Record<string, string>> = {
  text: "studio",
  rcpersona: "rolecall",
  uec: "lettuce",
};

const draft = z
  .looseObject({
    body: z.looseObject({ name: z.string() }),
    bookLinks: z.record(z.string(), z.looseObject({ book: blobHash.optional() })).optional(),
  })
  .transform(({ bookLinks, ...rest }) => ({
    ...rest,
    ...(bookLinks && {
      lorebookRefs: mapValues(bookLinks, ({ book, ...ref }) => ({
        ...ref,
        ...(book && { lorebook: uuidOfHash(book) }),
      })),
    }),
  }));

const escrowEntry = z.looseObject({
  imported: draft,
  sourceId: z.string().optional(),
  sharedExtras: z.array(z.object({ label: z.string(), text: z.string() })).optional(),
});

/** Where an app's id is not unique, format 1 put the name after it, and so missed a renamed copy. */
function identityOf(sourceId: string, name: string): string {
  const hasName = /^(sillytavern|marinara):/.test(sourceId) && sourceId.endsWith(` ${name}`);
  return hasName ? sourceId.slice(0, -name.length - 1) : sourceId.trimEnd();
}

type Entry = z.output<typeof escrowEntry>;

/** Format 1 kept the text of Lumiverse's shared add-ons beside the escrow, with no id. Equal ones get one id. */
function withSharedAddons<Draft extends { body: object }>(
  draft: Draft,
  extras: Entry["sharedExtras"] = [],
): Draft {
  const blocks = extras.map(({ label, text }) => {
    const id = uuidOfHash(sha256(`${label}\n${text}`));
    return { id, label: /^Add-on “(.*)”$/s.exec(label)?.[1] ?? label, text, enabled: true, shared: id };
  });
  return blocks.length ? { ...draft, body: { ...draft.body, blocks } } : draft;
}

function linkFrom(format: string, entry: Entry, record: Json): Json {
  const { blob, fileName, imported, sourceId, sharedExtras, ...rest } = entry;
  return {
    ...rest,
    id: format,
    platform: PLATFORM_OF[format] ?? format.split("-")[0],
    format,
    ...(sourceId && { identity: identityOf(sourceId, imported.body.name) }),
    escrow: { blob, fileName, keptAt: record.createdAt },
    base: withSharedAddons(imported, sharedExtras),
    agreedAt: record.createdAt,
    ...(record.copiedFrom ? { unlinked: true } : {}),
  };
}

const sources = z.looseObject({ original: z.record(z.string(), escrowEntry).optional() });

export const fromFormat1 = {
  record(json: unknown): Json {
    const { original = {}, ...record } = sources.parse(draft.parse(json));
    const links = Object.entries(original).map(([format, entry]) => linkFrom(format, entry, record));
    const persona = withSharedAddons(record as { body: object }, Object.values(original)[0]?.sharedExtras);
    return { ...persona, ...(links.length && { links }) };
  },
  version(json: unknown): Json {
    const { source, ...version } = z.looseObject({ draft }).parse(json);
    return { ...version, ...(source ? { escrows: [source] } : {}) };
  },
};
