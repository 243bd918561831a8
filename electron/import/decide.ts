/** What an import does with one persona, given what it was recognised as and what the user chose. */

import { randomUUID } from "node:crypto";
import type { FoundPersona } from "../../codecs/read/found.ts";
import { type Choose, conflictFields, type Side } from "../../shared/merge/conflict.ts";
import { blockField, blockTitle } from "../../shared/persona/blocks.ts";
import type { CopyPlace } from "../../shared/persona/link.ts";
import { portraitsOf } from "../../shared/persona/portraits.ts";
import type { ImportChoice, PersonaResult } from "../../shared/reports/import-report.ts";
import { importedLink } from "../sync/links.ts";
import {
  type Arrival,
  fileWins,
  needsLinking,
  ownLink,
  withCopyLetGo,
  withCopyLinked,
  withCopyMerged,
} from "./arrival.ts";
import type { Change, Pending } from "./store-batch.ts";

export interface Chosen {
  choices: readonly ImportChoice[];
  /** By conflict. With these, an update waits until every conflict has its side. Without, the file wins. */
  sides?: Record<string, Side>;
  asksAboutGuesses?: boolean;
}

type Decision = Omit<Pending, "fail" | "found">;

function blobsOf(
  { source, portrait, portraits }: FoundPersona,
  isWanted: (hash: string) => boolean = () => true,
): Pending["blobs"] {
  return [source, ...(portrait ? [portrait] : []), ...portraits].filter(({ hash }) => isWanted(hash));
}

function adding(found: FoundPersona, place: CopyPlace, result: PersonaResult): Decision {
  const links = [importedLink(found, { theirs: found.draft }, place)];
  const added = { ...found.draft, ...found.filing, links, newId: randomUUID() };
  return { result: { ...result, id: added.newId }, blobs: blobsOf(found), added };
}

/** A refit of our own portrait is not worth keeping. */
const blobsToLink = ({ found, compared }: Arrival): Pending["blobs"] =>
  blobsOf(
    found,
    (hash) => hash === found.source.hash || portraitsOf(compared.theirs).some(({ ref }) => ref === hash),
  );

function noting(arrival: Arrival, result: PersonaResult): Decision {
  const { found, link, record } = arrival;
  if (!needsLinking(arrival)) {
    const named = [link?.escrow?.blob, ...portraitsOf(record).map(({ ref }) => ref)];
    return { result, blobs: blobsOf(found, (hash) => named.includes(hash)) };
  }
  const replaced = ownLink(arrival)?.escrow;
  const change: Change = {
    arrival,
    reason: replaced && replaced.blob !== found.source.hash ? "import" : undefined,
    apply: (now) => (now.kind === "same" ? withCopyLinked(now.record, now) : undefined),
  };
  return { result, blobs: blobsToLink(arrival), change };
}

function conflictsOf({ conflicts, record }: Arrival): Pick<PersonaResult, "conflicts" | "conflictNames"> {
  const fields = conflictFields(conflicts);
  const names = [
    ...(record.body.blocks ?? []).map((block) => [blockField(block.id), blockTitle(block)] as const),
    ...(record.variants ?? []).map(({ id, name }) => [`variants.${id}`, `Variant “${name}”`] as const),
  ].filter(([field]) => fields.includes(field));
  return { conflicts: fields, ...(names.length > 0 && { conflictNames: Object.fromEntries(names) }) };
}

function updating(arrival: Arrival, waiting: PersonaResult, { sides }: Chosen): Decision {
  const isOpen = ({ conflicts }: Arrival): boolean =>
    sides !== undefined && conflicts.some(({ id }) => !sides[id]);
  if (isOpen(arrival)) return { result: waiting, blobs: [] };
  const result: PersonaResult = { ...waiting, outcome: "updated" };
  const apply: Change["apply"] = (now) => {
    Object.assign(result, {
      ...conflictsOf(now),
      outcome: isOpen(now) ? "different" : "updated",
    });
    const choose: Choose = sides ? ({ id }) => sides[id] as Side : fileWins(now);
    return isOpen(now) ? undefined : withCopyMerged(now, choose);
  };
  return { result, blobs: blobsToLink(arrival), change: { arrival, reason: "import", apply } };
}

export function decide(
  found: FoundPersona,
  place: CopyPlace,
  arrival: Arrival | undefined,
  chosen: Chosen,
): Decision {
  const { key, draft, isDefault, isCharacter } = found;
  const { choices } = chosen;
  const fresh: PersonaResult = { key, name: draft.body.name, outcome: "added", isDefault };
  const variant = arrival?.record.variants?.find(({ id }) => id === arrival.compared.variant)?.name;
  if (arrival?.kind === "same")
    return noting(arrival, { ...fresh, variant, outcome: "same", id: arrival.record.id });
  if (isCharacter && !choices.includes("as-persona"))
    return { result: { ...fresh, outcome: "character" }, blobs: [] };
  if (!arrival && found.isGuess && chosen.asksAboutGuesses && !choices.length)
    return { result: { ...fresh, outcome: "guess" }, blobs: [] };
  if (!arrival) return adding(found, place, fresh);

  const { record, isLikeness, kind } = arrival;
  const waiting: PersonaResult = {
    ...fresh,
    outcome: "different",
    id: record.id,
    variant,
    ...conflictsOf(arrival),
    isLikeness,
  };
  if (kind === "fuller" || choices.includes("update")) return updating(arrival, waiting, chosen);
  if (!isCharacter && !choices.includes("keep-both")) return { result: waiting, blobs: [] };
  const letGo: Change = { arrival, apply: (now) => withCopyLetGo(now.record, now) };
  return { ...adding(found, place, fresh), change: arrival.link && !isLikeness ? letGo : undefined };
}
