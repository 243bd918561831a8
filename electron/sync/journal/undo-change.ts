/** Takes back one change of a sync in the persona or its lorebook. The apps follow at the next sync, as after any edit. */
import { isEqual } from "es-toolkit";
import type { UndoPreview } from "../../../shared/ipc/connections.ts";
import type { LorebookRecord } from "../../../shared/lorebook/record.ts";
import type { Choose, Conflict, Side } from "../../../shared/merge/conflict.ts";
import { type Merged, merge } from "../../../shared/merge/merge.ts";
import { mergedList } from "../../../shared/merge/sides.ts";
import { draftOf } from "../../../shared/persona/draft-of.ts";
import { asUnlinked } from "../../../shared/persona/link.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import type { SyncChange } from "../../../shared/sync/journal.ts";
import { type Library, withDraft } from "../../library/library.ts";
import { LOREBOOKS } from "../../library/lorebook-kind.ts";
import { organised } from "../../library/organise.ts";
import { type PersonaRecord, revisionOf } from "../../library/records.ts";
import { mergeIntoVariant } from "../compare-copy.ts";
import { type ChangeVersion, readLorebookVersion, readVersion } from "./change-versions.ts";
import { Journals } from "./journals.ts";
import { changedPart, lorebookWithout } from "./lorebook-changes.ts";

async function findChange(library: Library, connection: string, id: string): Promise<SyncChange> {
  const change = (await new Journals(library).read(connection)).changes.find((each) => each.id === id);
  if (change && !change.isUndone) return change;
  throw new StudioError(
    "not-found",
    change ? "That change is undone already." : "That change is too old to undo.",
  );
}

function kept<Version>(version: Version | undefined): Version {
  if (version) return version;
  throw new StudioError(
    "not-found",
    "What this change replaced is no longer kept. History may still have it.",
  );
}

/** A merge with a side that went from after the change to before it, so what was edited since stays. */
function draftWithout(record: PersonaRecord, { draft, became, copy }: ChangeVersion, choose: Choose): Merged {
  const sides = { base: became.draft, theirs: draft };
  if (copy?.variant && !record.variants?.some(({ id }) => id === copy.variant))
    throw new StudioError("not-found", "The variant that was sent has been deleted since.");
  if (copy) return mergeIntoVariant(record, { ...copy, ...sides }, choose);
  if (revisionOf(record) === revisionOf(became.draft)) return { draft, conflicts: [] };
  return merge(record, { ...sides, readsAlike: isEqual }, choose);
}

function filedWithout(record: PersonaRecord, { filing = {}, became }: ChangeVersion): PersonaRecord {
  const { tags = [], folder } = became.filing ?? {};
  return organised(record, {
    tags: mergedList(tags, record.tags, filing.tags ?? []),
    folder: record.folder === folder ? (filing.folder ?? null) : undefined,
  });
}

export async function previewUndo(library: Library, connection: string, id: string): Promise<UndoPreview> {
  const change = await findChange(library, connection, id);
  if (change.lorebook) {
    const record = await library.lorebooks.get(change.lorebook);
    const merged = lorebookWithout(record, kept(await readLorebookVersion(library, change)), () => "ours");
    const { draft: ours, became: draft } = changedPart({ draft: record, became: merged.draft });
    return { isLorebook: true, ours, draft, conflicts: merged.conflicts };
  }
  const [record, version] = [await library.get(change.persona), kept(await readVersion(library, change))];
  const filed = filedWithout(record, version);
  return {
    ours: draftOf(record),
    ...draftWithout(record, version, () => "ours"),
    isRefiled: !isEqual([filed.tags, filed.folder], [record.tags, record.folder]),
  };
}

async function takeBack(library: Library, change: SyncChange, sides: Record<string, Side>): Promise<void> {
  if (change.kind === "added") return library.trash([change.persona]);
  // Nothing is ever deleted in an app, so its copy is only let go.
  if (change.kind === "made")
    return library.update([change.persona], (record) => ({
      ...record,
      links: record.links?.flatMap((link) => (link.id === change.link ? asUnlinked([link]) : link)),
    }));
  function settled<Draft>(without: (choose: Choose) => { draft: Draft; conflicts: Conflict[] }): Draft {
    const { draft, conflicts } = without(({ id }) => sides[id] ?? "ours");
    if (conflicts.every(({ id }) => sides[id])) return draft;
    throw new StudioError("changed", "A later edit touches the same words. Choose which to keep.");
  }
  if (change.lorebook) {
    const version = kept(await readLorebookVersion(library, change));
    const undone = (record: LorebookRecord): LorebookRecord =>
      LOREBOOKS.withDraft(
        record,
        settled((choose) => lorebookWithout(record, version, choose)),
      );
    return library.lorebooks.update([change.lorebook], undone, "restore");
  }
  const version = kept(await readVersion(library, change));
  const undone = (record: PersonaRecord): PersonaRecord =>
    filedWithout(
      withDraft(
        record,
        settled((choose) => draftWithout(record, version, choose)),
      ),
      version,
    );
  await library.update([change.persona], undone, "restore");
}

export async function undoChange(
  library: Library,
  connection: string,
  id: string,
  sides: Record<string, Side>,
): Promise<void> {
  await takeBack(library, await findChange(library, connection, id), sides);
  await new Journals(library).update(connection, (journal) => ({
    ...journal,
    changes: journal.changes.map((each) => (each.id === id ? { ...each, isUndone: true } : each)),
  }));
}
