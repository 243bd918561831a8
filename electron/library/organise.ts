import { uniqBy } from "es-toolkit";
import { type BoardChoices, tidyChoices } from "../../shared/board/choices.ts";
import type { Organisation } from "../../shared/library/shelf.ts";
import type { PersonaRecord } from "./records.ts";

/** Only main may name a folder on disk, so `imagesDir` is not among the changes that the page can send. */
export type Filing = Organisation & {
  imagesDir?: string | null;
  /** Given the choices as they stand under the lock, so that two doors never undo each other's. */
  boardChoices?: (now: BoardChoices) => BoardChoices;
};

export function tidyTags(tags: string[]): string[] {
  return uniqBy(tags.map((tag) => tag.trim()).filter(Boolean), (tag) => tag.toLowerCase());
}

export function organised(record: PersonaRecord, changes: Filing): PersonaRecord {
  const { tags = record.tags, addTags = [], removeTags = [], favourite = record.favourite } = changes;
  const { folder = record.folder, imagesDir = record.imagesDir } = changes;
  return {
    ...record,
    tags: tidyTags([...tags.filter((tag) => !removeTags.includes(tag)), ...addTags]),
    folder: folder ?? undefined,
    favourite,
    imagesDir: imagesDir ?? undefined,
    ...(changes.boardChoices && {
      boardChoices: tidyChoices(changes.boardChoices(record.boardChoices ?? {})),
    }),
  };
}
