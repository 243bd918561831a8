/** Writes what an import has decided. Blobs go first, so that no record names a missing one. */
import { isEqual, memoize } from "es-toolkit";
import type { FoundPersona } from "../../codecs/read/found.ts";
import type { VersionReason } from "../../shared/library/history.ts";
import type { PersonaResult } from "../../shared/reports/import-report.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { NewPersona } from "../library/library.ts";
import type { PersonaRecord } from "../library/records.ts";
import type { Services } from "../sync/compare-copy.ts";
import { type Arrival, arrivalOf } from "./arrival.ts";

export interface Change {
  arrival: Arrival;
  /** Why the record goes to history first, if it does. */
  reason?: VersionReason;
  apply(arrival: Arrival): PersonaRecord | undefined;
}

/** With neither `added` nor `change`, only the blobs are stored, which heals any that have gone bad. */
export interface Pending {
  result: PersonaResult;
  found: FoundPersona;
  blobs: { hash: string; bytes: Uint8Array }[];
  added?: NewPersona;
  change?: Change;
  fail(error: unknown): void;
}

/** The persona may have been edited since it was compared, and then it is compared again. */
async function applied(
  services: Services,
  { arrival, apply }: Change,
  record: PersonaRecord,
): Promise<PersonaRecord | undefined> {
  if (isEqual(record, arrival.record)) return apply(arrival);
  const link = record.links?.find(({ id }) => id === arrival.link?.id);
  return apply(
    await arrivalOf(services, { record, link, isLikeness: arrival.isLikeness }, arrival.found, arrival.place),
  );
}

/** One persona that cannot be stored stops no other. */
export async function storeBatch(services: Services, batch: Pending[]): Promise<void> {
  const { library } = services;
  const failed = new Set<Pending>();
  const fail = (pending: Pending, error: unknown): void => {
    failed.add(pending);
    pending.fail(error);
  };
  const byHash = { getCacheKey: ({ hash }: { hash: string }): string => hash };
  const putBlob = memoize(
    ({ hash, bytes }: Pending["blobs"][number]) => library.blobs.put(bytes, hash),
    byHash,
  );
  await mapFiles(batch, async (pending) => {
    try {
      await Promise.all(pending.blobs.map(putBlob));
    } catch (error) {
      fail(pending, error);
    }
  });

  const adding = batch.filter((pending) => pending.added && !failed.has(pending));
  const outcomes = await library.addEach(adding.map(({ added }) => added as NewPersona));
  for (const [index, outcome] of outcomes.entries())
    if ("error" in outcome) fail(adding[index] as Pending, outcome.error);

  for (const pending of batch) {
    const { change } = pending;
    if (!change || failed.has(pending)) continue;
    await library
      .update([change.arrival.record.id], (record) => applied(services, change, record), change.reason)
      .catch((error: unknown) => fail(pending, error));
  }
}
