/** Writes what an import has decided to keep. Blobs go first, so that no record names a missing one. */

import { randomUUID } from "node:crypto";
import type { FoundPersona } from "../../codecs/read/found.ts";
import { platformIdOf } from "../../codecs/registry.ts";
import type { FileResult, PersonaResult } from "../../shared/reports/import-report.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Library, NewPersona } from "../library/library.ts";
import { withDraft } from "../library/library.ts";
import { organised } from "../library/organise.ts";
import { updatedDraft } from "./newer-copy.ts";

export interface Pending {
  file: FileResult;
  result: PersonaResult;
  persona: FoundPersona;
}

function asNewPersona(persona: FoundPersona, draft = persona.draft): NewPersona {
  const { format, source, key, sourceId, fingerprint, sharedExtras, filing } = persona;
  const now = new Date().toISOString();
  const link = {
    id: randomUUID(),
    platform: platformIdOf(format),
    format,
    key,
    identity: sourceId,
    escrow: { blob: source.hash, fileName: source.name, sharedExtras, keptAt: now },
    base: persona.draft,
    fingerprint,
    agreedAt: now,
  };
  return { ...draft, ...filing, links: [link] };
}

/** Fills in the `id` of each result that is added. */
export async function storeBatch(library: Library, batch: Pending[]): Promise<void> {
  const personas = batch.map(({ persona }) => persona);
  const blobs = new Map(
    personas
      .flatMap(({ source, portrait }) => [source, portrait ?? source])
      .map(({ hash, bytes }) => [hash, bytes]),
  );
  await mapFiles(blobs, ([hash, bytes]) => library.blobs.put(bytes, hash));
  for (const book of new Map(personas.map(({ book }) => [book?.hash, book])).values())
    if (book) await library.lorebooks.put(book);

  const added = batch.filter(({ result }) => result.outcome === "added");
  const ids = await library.add(added.map(({ persona }) => asNewPersona(persona)));
  for (const [index, { result }] of added.entries()) result.id = ids[index];
  for (const { result, persona } of batch) {
    if (result.outcome === "updated" && result.id) await update(library, result.id, persona);
  }
}

async function update(library: Library, id: string, persona: FoundPersona): Promise<void> {
  const { links, tags } = asNewPersona(persona);
  await library.update(
    [id],
    (record) => organised({ ...withDraft(record, updatedDraft(record, persona)), links }, { addTags: tags }),
    "import",
  );
}
