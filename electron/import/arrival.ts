/** What a recognised copy brings, and what the persona becomes when it is taken in. */
import { isEqual, noop, omit } from "es-toolkit";
import { type FoundPersona, foundPersona } from "../../codecs/read/found.ts";
import { rowOf } from "../../codecs/read/read.ts";
import type { Choose, Conflict } from "../../shared/merge/conflict.ts";
import {
  asUnlinked,
  type CopyPlace,
  type EscrowedLink,
  keyInEscrow,
  type Link,
  sourcesOf,
} from "../../shared/persona/link.ts";
import type { PersonaDraft, PromptExtra } from "../../shared/persona/persona.ts";
import { readEscrow } from "../library/escrow-files.ts";
import { withDraft } from "../library/library.ts";
import { organised } from "../library/organise.ts";
import { type PersonaRecord, revisionOf } from "../library/records.ts";
import { asCopied, type Compared, compareCopy, mergeCopy, type Services } from "../sync/compare-copy.ts";
import { importedLink, withLink } from "../sync/links.ts";
import { isAt, isInAnotherInstall } from "../sync/resemblance.ts";
import { isEscrowOf, type Match } from "./recognise.ts";

export interface Arrival extends Match {
  found: FoundPersona;
  place: CopyPlace;
  compared: Compared;
  /** `same` brings nothing, `fuller` only a portrait or lorebook that we lack, and `different` has changes. */
  kind: "same" | "fuller" | "different";
  conflicts: Conflict[];
  /** What the app keeps beside the persona's own fields has changed. */
  hasOtherChanges: boolean;
}

const textsOf = (extras: PromptExtra[] = []): string[] => extras.map(({ text }) => text);

/** The escrow as today's codec reads it, so that a change of mapping is not taken for an edit. */
async function reread({ library }: Services, link: EscrowedLink): Promise<FoundPersona | undefined> {
  const file = await readEscrow(library.blobs, link.escrow).catch(noop);
  const key = keyInEscrow(link);
  return file?.rows.some((row) => row.key === key) ? foundPersona(file, rowOf(file, key), noop) : undefined;
}

async function bringsOtherChanges(
  services: Services,
  { record, link }: Match,
  found: FoundPersona,
): Promise<boolean> {
  if (link && (link.fingerprint === found.fingerprint || isEscrowOf(link, found))) return false;
  const source = link?.escrow
    ? (link as EscrowedLink)
    : sourcesOf(record).find(({ platform }) => platform === found.platform);
  const kept = source && (await reread(services, source));
  if (link && kept) return kept.restPrint !== found.restPrint;
  return textsOf(found.extras).some((text) => !textsOf(kept?.extras).includes(text));
}

function onlyFillsGaps(ours: PersonaDraft, merged: PersonaDraft): boolean {
  const rest = ({ body, variants }: PersonaDraft): unknown => [omit(body, ["media"]), variants];
  const portrait = ours.body.media?.portrait?.ref;
  const keepsLorebooks = Object.entries(ours.lorebookRefs ?? {}).every(
    ([ref, { lorebook }]) => !lorebook || merged.lorebookRefs?.[ref]?.lorebook === lorebook,
  );
  return (
    isEqual(rest(ours), rest(merged)) &&
    keepsLorebooks &&
    (!portrait || portrait === merged.body.media?.portrait?.ref)
  );
}

/** The very file that we keep, or a copy of an install as it once was, is no news, however far the app has come since. */
function isLeftBehind(link: Link, found: FoundPersona, place: CopyPlace): boolean {
  if (place.kind !== "install") return isEscrowOf(link, found);
  return isInAnotherInstall(link, place) && (link.earlier?.includes(found.fingerprint) ?? false);
}

export async function arrivalOf(
  services: Services,
  match: Match,
  found: FoundPersona,
  place: CopyPlace,
): Promise<Arrival> {
  const { record, link, isLikeness } = match;
  const compared = await compareCopy(services, record, link, found);
  if (link && !compared.base && isLeftBehind(link, found, place)) compared.base = compared.theirs;
  const { draft, conflicts } = mergeCopy(record, compared, () => "ours");
  const hasOtherChanges = await bringsOtherChanges(services, match, found);
  const arrival = { ...match, found, place, compared, conflicts, hasOtherChanges };
  if (conflicts.length || hasOtherChanges) return { ...arrival, kind: "different" };
  if (revisionOf(draft) === revisionOf(record)) return { ...arrival, kind: "same" };
  const isFuller = onlyFillsGaps(asCopied(record, compared.variant), asCopied(draft, compared.variant));
  return { ...arrival, kind: link && !isLikeness && isFuller ? "fuller" : "different" };
}

/** The link that goes on with this copy. One that stands for another copy only lent its base, and stays as it is. */
export function ownLink({ link, found, place }: Arrival): Link | undefined {
  const isOtherCopy =
    link &&
    (isInAnotherInstall(link, place) ||
      link.platform !== found.platform ||
      (link.escrow && link.identity !== found.identity));
  return isOtherCopy ? undefined : link;
}

/** Whether a copy that brings nothing should still be noted, so that its next edit is known and merged. */
export function needsLinking({ link, found, place, compared }: Arrival): boolean {
  if (link?.unlinked) return false;
  if (!link || link.identity !== found.identity) return true;
  if (place.kind === "install" && !isAt(link, place)) return true;
  return (
    link.fingerprint !== found.fingerprint && compared.base === link.base && !isInAnotherInstall(link, place)
  );
}

export function withCopyLinked(record: PersonaRecord, arrival: Arrival): PersonaRecord {
  const { found, compared, place } = arrival;
  return { ...record, links: withLink(record.links, importedLink(found, compared, place, ownLink(arrival))) };
}

export function withCopyMerged(arrival: Arrival, choose: Choose): PersonaRecord {
  const { record, compared, found } = arrival;
  const { draft } = mergeCopy(record, compared, choose);
  const { tags, notes = [] } = found.filing ?? {};
  const allNotes = [
    ...(record.notes ?? []).filter((own) => !notes.some(({ id }) => id === own.id)),
    ...notes,
  ];
  const merged = { ...withDraft(record, draft), notes: allNotes.length ? allNotes : undefined };
  return organised(withCopyLinked(merged, arrival), { addTags: tags });
}

/** For "keep both": the copy's home is the new persona from now on. */
export function withCopyLetGo(record: PersonaRecord, { link, place }: Arrival): PersonaRecord {
  const isThatCopy = (own: Link): boolean =>
    own.id === link?.id ||
    (own.identity !== undefined && own.identity === link?.identity && !isInAnotherInstall(own, place));
  return { ...record, links: record.links?.flatMap((own) => (isThatCopy(own) ? asUnlinked([own]) : own)) };
}

/**
 * The file wins, but for one case: an app gives a persona that came without a picture a placeholder, and that
 * must not replace the portrait.
 */
export function fileWins({ link }: Arrival): Choose {
  const neverHadPicture = link && !link.escrow && !link.picture;
  return ({ kind }) => (kind === "portrait" && neverHadPicture ? "ours" : "theirs");
}
