import { randomUUID } from "node:crypto";
import { sortBy } from "es-toolkit";
import type { NamedBytes } from "../../codecs/carriers/bytes.ts";
import { safeStem } from "../../codecs/common/file-names.ts";
import {
  type ExportableLorebook,
  type WrittenLorebook,
  writeLorebook,
} from "../../codecs/lorebook/export.ts";
import { lorebookTargetOf, ORIGINAL, PLATFORMS, platformOf, TARGETS } from "../../codecs/registry.ts";
import { type Loss, lossOf } from "../../shared/lenses/losses.ts";
import { lorebookDraftOf } from "../../shared/lorebook/lorebook.ts";
import type { TargetChoice } from "../../shared/reports/export-plan.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { readLinked } from "../sync/lorebook-links.ts";

export interface ExportedLorebook {
  file: NamedBytes;
  losses: Loss[];
  steps: string[];
  written: WrittenLorebook;
}

export async function loadExportableLorebook(library: Library, id: string): Promise<ExportableLorebook> {
  const { record, place } = await library.lorebooks.require(id);
  if (place === "trash") throw new StudioError("not-found", "That lorebook is in the trash.");
  const escrows = sortBy(record.links?.filter(({ isEscrow }) => isEscrow) ?? [], ["agreedAt"]).reverse();
  const sources = await Promise.all(escrows.map((link) => readLinked(library, link)));
  return { id, draft: lorebookDraftOf(record), sources: sources.filter((source) => source !== undefined) };
}

export function lorebookChoices({ sources }: Pick<ExportableLorebook, "sources">): TargetChoice[] {
  const apps = PLATFORMS.flatMap(({ id, label, lorebookTarget }) =>
    lorebookTarget
      ? { id, label: lorebookTarget.dialect.label, summary: lorebookTarget.summary, group: label }
      : [],
  );
  const summary = "The file that you imported, with your edits and nothing else changed.";
  return sources.length
    ? [...apps, { id: ORIGINAL, label: "Original file", summary, group: "As it came" }]
    : apps;
}

/** `to` is an app, any of its targets for personas, or `original`. */
export function lorebookFileFor(lorebook: ExportableLorebook, to: string): ExportedLorebook {
  const forPersonas = TARGETS.find(({ id }) => id === to);
  const target = lorebookTargetOf(forPersonas ? platformOf(forPersonas).id : to);
  if (to === ORIGINAL && !lorebook.sources.length)
    throw new StudioError("refused", `${lorebook.draft.name} has no original file.`);
  if (to !== ORIGINAL && !target) {
    const known = lorebookChoices(lorebook).map(({ id }) => id);
    throw new StudioError(
      "usage",
      `A lorebook cannot be written for "${to}". Choose from: ${known.join(", ")}.`,
    );
  }
  const written = writeLorebook(lorebook, target, { now: new Date(), newId: randomUUID });
  const { name, back, remarks } = written;
  const own = lorebookTargetOf(back.dialect.platform);
  const { extension = ".json", steps = [] } = (own?.dialect === back.dialect && own) || {};
  return {
    file: { name: safeStem(name) + extension, bytes: back.file.bytes },
    losses: remarks.map(({ field, label, fate }) => lossOf(name, field, label, fate)),
    steps,
    written,
  };
}
