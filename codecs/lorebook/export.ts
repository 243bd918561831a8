/** One lorebook, or several joined, on the way to an app. */

import type { LorebookDraft } from "../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import type { WriteContext, WrittenLorebook } from "../codec.ts";
import type { LorebookTarget } from "../common/lorebook-dialect.ts";
import { lorebookRemarks } from "./losses.ts";
import { type ReadLorebook, readLorebook } from "./read.ts";
import { freshLorebook, splicedLorebook } from "./write.ts";

export interface ExportableLorebook {
  id: string;
  draft: LorebookDraft;
  /** The files that it came as, newest first, with the draft's ids. */
  sources: ReadLorebook[];
}

export type { WrittenLorebook };

/** For a lorebook that is only a file, outside any library. */
export function exportableFile(id: string, file: NamedBytes): ExportableLorebook {
  const source = readLorebook(file);
  return { id, draft: source.draft, sources: [source] };
}

/** In a joined lorebook, an entry's id starts with that of the lorebook that it is from. */
export const joinedId = (lorebook: string, entry: string): string => `${lorebook}/${entry}`;

/** The first one's settings stand for all. */
export function joinedDraft(
  name: string,
  lorebooks: Pick<ExportableLorebook, "id" | "draft">[],
): LorebookDraft {
  const entries = lorebooks.flatMap(({ id, draft }) =>
    draft.entries.map((entry) => ({ ...entry, id: joinedId(id, entry.id) })),
  );
  return { settings: {}, ...lorebooks[0]?.draft, name, entries };
}

/** With no target, it is spliced into its newest source. */
export function writeLorebook(
  { id, draft: given, sources }: ExportableLorebook,
  target: LorebookTarget | undefined,
  context: WriteContext,
): WrittenLorebook {
  const draft = { ...given, name: lorebookName(given) };
  const source = sources.find(({ dialect }) => !target || dialect === target.dialect);
  const back = source
    ? splicedLorebook(source, draft, context)
    : freshLorebook(target as LorebookTarget, draft, context);
  return {
    name: draft.name,
    back,
    draft,
    members: [id],
    remarks: lorebookRemarks(draft, back.draft, back.dialect),
  };
}

export function writeJoined(
  name: string,
  lorebooks: ExportableLorebook[],
  target: LorebookTarget,
  context: WriteContext,
): WrittenLorebook {
  const draft = joinedDraft(name, lorebooks);
  const back = freshLorebook(target, draft, context);
  const remarks = lorebooks.flatMap(({ id, draft: own }) => {
    const entries = own.entries.map((entry) => ({ ...entry, id: joinedId(id, entry.id) }));
    return lorebookRemarks({ ...own, entries }, back.draft, back.dialect);
  });
  return { name, back, draft, members: lorebooks.map(({ id }) => id), remarks };
}

/** The reverse of `joinedId`. Null for another lorebook's entry. */
export function unjoinedId(lorebook: string, id: string): string | null {
  const prefix = joinedId(lorebook, "");
  return id.startsWith(prefix) ? id.slice(prefix.length) : null;
}
