/**
 * A shared block is written into every persona that has it, and saving one changes them all. So each record stays
 * whole by itself: in a backup, in a synced folder, and when another persona is deleted.
 */
import type { SharedBlock } from "../../shared/ipc/variants.ts";
import { withBlocks } from "../../shared/persona/blocks.ts";
import type { Block, PersonaDraft } from "../../shared/persona/persona.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Catalogue } from "./catalogue/catalogue.ts";
import { MARK } from "./catalogue/marks.ts";
import { isNewer } from "./formats/upgrade.ts";
import type { Found, Place, Records } from "./records.ts";

interface Parts {
  catalogue: Catalogue;
  records: Records;
}

async function holders(
  { catalogue, records }: Parts,
  isWanted: (mark: string) => boolean,
  places: Place[],
): Promise<Found[]> {
  const marked = (await catalogue.marks(places)).filter(({ marks }) => marks.some(isWanted));
  return (await mapFiles(marked, ({ id }) => records.find(id))).filter((found) => found !== undefined);
}

const saysOther = (one: Block, other: Block): boolean =>
  one.shared !== undefined &&
  one.shared === other.shared &&
  (one.label !== other.label || one.text !== other.text);

export function editedSharedBlocks(before: PersonaDraft, after: PersonaDraft): Block[] {
  return (after.body.blocks ?? []).filter((block) =>
    before.body.blocks?.some((old) => saysOther(old, block)),
  );
}

/** The personas, bar those in `skipped`, that these edits reach, each with the draft that it then has. */
export async function reachedBy(
  library: Parts,
  edited: Block[],
  skipped: string[],
): Promise<(Found & { draft: PersonaDraft })[]> {
  if (!edited.length) return [];
  const marks = edited.map(({ shared = "" }) => MARK.sharedBlock(shared));
  return (await holders(library, (mark) => marks.includes(mark), ["personas", "trash"])).flatMap(
    ({ record, place }) => {
      const { blocks = [] } = record.body;
      const next = blocks.map((block) => {
        const { label, text } = edited.find((edit) => saysOther(edit, block)) ?? block;
        return label === block.label && text === block.text ? block : { ...block, label, text };
      });
      if (skipped.includes(record.id) || isNewer(record) || next.every((block) => blocks.includes(block)))
        return [];
      return { record, place, draft: { ...record, body: withBlocks(record.body, next) } };
    },
  );
}

export async function sharedBlocks(library: Parts): Promise<SharedBlock[]> {
  const found = await holders(library, (mark) => mark.startsWith(MARK.sharedBlock("")), ["personas"]);
  const blocks = new Map<string, SharedBlock>();
  for (const { record } of found.toSorted((a, b) => b.record.updatedAt.localeCompare(a.record.updatedAt))) {
    for (const { shared, label, text } of record.body.blocks ?? []) {
      if (!shared) continue;
      if (!blocks.has(shared)) blocks.set(shared, { shared, label, text, personas: [] });
      blocks.get(shared)?.personas.push({ id: record.id, name: record.body.name });
    }
  }
  return [...blocks.values()].sort((a, b) => a.label.localeCompare(b.label));
}
