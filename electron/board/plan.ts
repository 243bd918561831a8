/** What a board would hold right now, found without opening a file. */
import { lstat } from "node:fs/promises";
import { resolve } from "node:path";
import type { Board, BoardSource } from "../../shared/board/board.ts";
import { type Arrangement, arrange, type BoardChoices } from "../../shared/board/choices.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { fingerprintOf } from "./cache.ts";
import { type Listing, listFolder } from "./folder.ts";
import { isInLibrary, removedFrom } from "./removed.ts";

/** A persona's board. With no `id`, it is any folder's. */
export interface BoardPlace {
  id?: string;
  imagesDir: string;
  boardChoices?: BoardChoices;
}

export interface Plan extends Arrangement, Pick<Listing, "appearanceFault"> {
  facts: Omit<Board, "hash" | "encodedBytes" | "files">;
  /** For each slot. */
  fingerprints: string[];
}

export function emptyPlan(directory: string, error: string | null = null): Plan {
  const facts = { directory, error, ignored: [], subfolders: [], inLibrary: false, removed: [] };
  return { ...arrange([]), facts, fingerprints: [] };
}

/** Never rejects. Two equal plans give the same board. */
export async function planBoard(home: string, { imagesDir, boardChoices }: BoardPlace): Promise<Plan> {
  const directory = resolve(imagesDir);
  try {
    const { sources, appearanceFault, ...passedOver } = await listFolder(directory);
    const arrangement = arrange(sources, boardChoices);
    const inLibrary = isInLibrary(home, directory);
    const removed = inLibrary ? (await removedFrom(directory)).map(({ key }) => key) : [];
    return {
      ...arrangement,
      appearanceFault,
      facts: { directory, error: null, ...passedOver, inLibrary, removed },
      fingerprints: await Promise.all(arrangement.slotted.map(fingerprintNow)),
    };
  } catch (error) {
    return emptyPlan(directory, messageOf(error));
  }
}

function fingerprintNow({ source }: BoardSource): Promise<string> {
  return lstat(source, { bigint: true }).then((stats) => fingerprintOf(source, stats), messageOf);
}
