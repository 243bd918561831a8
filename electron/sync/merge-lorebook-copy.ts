/** Puts a copy of a lorebook into the terms of its link, and merges it. Nothing here reads or writes. */
import { randomUUID } from "node:crypto";
import { isEqual } from "es-toolkit";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import type { ReadLorebook } from "../../codecs/lorebook/read.ts";
import { heldLorebook } from "../../codecs/lorebook/tables.ts";
import { type LorebookDraft, lorebookDraftOf } from "../../shared/lorebook/lorebook.ts";
import type { LorebookLink } from "../../shared/lorebook/record.ts";
import type { Choose } from "../../shared/merge/conflict.ts";
import { ourEntryIds } from "../../shared/merge/match-entries.ts";
import { type MergedLorebook, mergeLorebook } from "../../shared/merge/merge-lorebook.ts";
import { type LorebookBase, MOST_EARLIER } from "./lorebook-links.ts";

export interface MergedCopy extends MergedLorebook {
  /** Our id for each entry of the copy, for its next link. */
  entryIds: (string | null)[];
  isChanged: boolean;
}

function withIds(draft: LorebookDraft, ids: (string | null)[]): LorebookDraft {
  const entries = draft.entries.flatMap((entry, index) => {
    const id = ids[index];
    return typeof id === "string" ? { ...entry, id } : [];
  });
  return { ...draft, entries };
}

/** The base as the copy's dialect would hold it. An app may give a lorebook back in another than it took. */
export function baseInTermsOf({ dialect }: ReadLorebook, base: ReadLorebook): LorebookDraft {
  return base.dialect === dialect ? base.draft : heldLorebook(dialect, base.draft);
}

/** `copy` is as `readLorebook` gives it. Without a `base`, nothing is removed and every difference is a conflict. */
export function mergeLorebookCopy(
  lorebook: LorebookDraft,
  base: LorebookBase | undefined,
  copy: ReadLorebook,
  choose: Choose,
  isOthers: (index: number) => boolean = () => false,
): MergedCopy {
  const ours = lorebookDraftOf(lorebook);
  const { joined, entryIds: linkedIds } = base?.link ?? {};
  const dialects = new Set([base?.read.dialect ?? copy.dialect, copy.dialect]);
  const held = (draft: LorebookDraft): LorebookDraft =>
    [...dialects].reduce((each, dialect) => heldLorebook(dialect, each), draft);
  const was = base && baseInTermsOf(copy, base.read);
  const known = was && { entries: was.entries, ids: linkedIds ?? was.entries.map(({ id }) => id) };
  const entryIds = ourEntryIds(ours.entries, copy.draft.entries, known).map((id, index) => {
    if (id !== undefined) return id;
    return joined === "later" || isOthers(index) ? null : randomUUID();
  });

  // A file's name is no rename, and a joined copy's name and settings are not those of its later parts.
  const isNamed = copy.dialect.bookIn(copy.root).has("name") && "name" in copy.dialect.book.columns;
  const name = isNamed && was && !joined ? copy.draft.name : (was ?? ours).name;
  const heading = joined === "later" && was ? was : copy.draft;
  const sides = {
    base: was && known && withIds(was, known.ids),
    theirs: withIds({ ...heading, name, entries: copy.draft.entries }, entryIds),
    held,
    ignoresOrder: [...dialects].some(({ sortsEntries }) => sortsEntries),
  };
  const merged = mergeLorebook(ours, sides, choose);
  return { ...merged, entryIds, isChanged: !isEqual(merged.draft, ours) };
}

/** The link of a copy that has come in, with its file as base and escrow. `previous` is the link that it had until now. */
export function arrivedLink(
  copy: ReadLorebook,
  where: Pick<LorebookLink, "place" | "key" | "identity" | "entryIds" | "joined">,
  previous?: LorebookLink,
): LorebookLink {
  const blob = sha256(copy.file.bytes);
  const earlier = (previous ? [previous.blob, ...(previous.earlier ?? [])] : []).filter(
    (hash) => hash !== blob,
  );
  return {
    id: randomUUID(),
    ...previous,
    ...where,
    identity: where.identity ?? previous?.identity,
    name: copy.draft.name,
    synced: undefined,
    blob,
    // A joined file has other lorebooks' entries too, so it is never given back as this one.
    isEscrow: where.joined ? undefined : true,
    earlier: earlier.length ? earlier.slice(0, MOST_EARLIER) : undefined,
    agreedAt: new Date().toISOString(),
  };
}
