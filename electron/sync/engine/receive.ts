/** Takes what changed in an app's copy into the persona. */

import { isEqual } from "es-toolkit";
import type { Filing } from "../../../codecs/codec.ts";
import { withRefs } from "../../../shared/lorebook/lorebook-refs.ts";
import type { Conflict } from "../../../shared/merge/conflict.ts";
import { mergedList } from "../../../shared/merge/sides.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { withDraft } from "../../library/library.ts";
import { organised } from "../../library/organise.ts";
import { type PersonaRecord, revisionOf } from "../../library/records.ts";
import type { Listed } from "../adapter.ts";
import { compareCopy, mergeCopy } from "../compare-copy.ts";
import { importedLink, withLink } from "../links.ts";
import { connected, foundIn, type Pair, placeOf, putBlobs, type Run } from "./run.ts";

export interface Received extends Pair {
  hasChanged: boolean;
  conflicts: Conflict[];
  /** A conflict has no side, so nothing was taken. */
  isHeld: boolean;
}

const plain = ({ tags = [], folder }: Filing = {}): Filing => ({ tags, folder });

/** Where both moved it, it stays in our folder. */
function withFilingOf(record: PersonaRecord, base: Filing = {}, theirs: Filing = {}): PersonaRecord {
  const folder = record.folder === base.folder ? (theirs.folder ?? null) : undefined;
  return organised(record, { tags: mergedList(base.tags ?? [], record.tags, theirs.tags ?? []), folder });
}

export async function receive(run: Run, { record, link }: Pair, copy: Listed): Promise<Received> {
  const { library, sideOf } = run;
  const found = await foundIn(run, copy, link);
  const isAsAgreed =
    !link.state &&
    found.fingerprint === link.fingerprint &&
    copy.pictureMark === link.pictureMark &&
    isEqual(plain(found.filing), plain(link.filing));
  if (isAsAgreed) return { record, link, hasChanged: false, conflicts: [], isHeld: false };

  const compared = await compareCopy(run, record, { ...link, base: withRefs(link.base, []) }, found);
  const { draft, conflicts } = mergeCopy(record, compared, (conflict) => sideOf?.(link, conflict) ?? "ours");
  if (conflicts.some((conflict) => !sideOf?.(link, conflict)))
    return { record, link, hasChanged: false, conflicts, isHeld: true };

  const nextLink = connected(run, importedLink(found, compared, placeOf(run.connection), link), copy);
  const isEdited = revisionOf(draft) !== revisionOf(record);
  const filed = withFilingOf(isEdited ? withDraft(record, draft) : record, link.filing, found.filing);
  const next = { ...filed, links: withLink(record.links, nextLink) };
  const received = {
    record: next,
    link: nextLink,
    hasChanged: isEdited || !isEqual(plain(filed), plain(record)),
    conflicts,
    isHeld: false,
  };
  if (run.isDryRun) return received;

  await putBlobs(library, found, nextLink);
  const isReplacing = isEdited || (link.escrow !== undefined && link.escrow.blob !== found.source.hash);
  await library.update(
    [record.id],
    async (present) => {
      if (!isEqual(present, record))
        throw new StudioError("changed", "It was being edited here at the same moment.");
      // Their side of a conflict that ours won is about to be written over.
      if (conflicts.some((conflict) => sideOf?.(link, conflict) === "ours"))
        await library.history.keep(
          withDraft(record, mergeCopy(record, compared, () => "theirs").draft),
          "send",
        );
      return next;
    },
    isReplacing ? "sync" : undefined,
  );
  return received;
}
