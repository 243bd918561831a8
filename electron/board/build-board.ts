import { sumBy } from "es-toolkit";
import pLimit from "p-limit";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { BOARD_LIMITS, type Board, type BoardFile, loadedFiles } from "../../shared/board/board.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type { BoardCache } from "./cache.ts";
import { type Listing, listFolder } from "./folder.ts";
import { loadSource, unloaded } from "./load-source.ts";
import type { Tools } from "./processed.ts";
import { LANES } from "./video/ffmpeg.ts";

const NO_SLOT = {
  code: "count_limit",
  reason: "All eight slots are taken. Appearance comes first, then vibe, each by file name.",
};
const CANCELLED = { code: "cancelled", reason: "Cancelled before it was ready. Refresh to add it." };

export interface Build extends Tools {
  cache: BoardCache;
  signal: AbortSignal;
  onProgress(board: Board): void;
}

/** Never rejects. When cancelled it returns at once, with the files that were ready. */
export async function buildBoard(directory: string, { cache, onProgress, ...tools }: Build): Promise<Board> {
  const cancelled = new Promise((resolve) => tools.signal.addEventListener("abort", resolve));
  let listing: Listing;
  try {
    listing = await listFolder(directory);
  } catch (error) {
    return { ...boardOf(directory, [], []), error: messageOf(error) };
  }

  const { sources, ignored, appearanceFault: fault } = listing;
  const faults = fault
    ? [unloaded(fault.source, "error", { code: "folder_unreadable", reason: fault.reason })]
    : [];
  const slotted = sources.slice(0, BOARD_LIMITS.slots);
  const surplus = sources.slice(BOARD_LIMITS.slots).map((source) => unloaded(source, "skipped", NO_SLOT));
  const ready: BoardFile[] = [];
  const current = (): Board => {
    const files = slotted.map(
      (source, slot) =>
        ready[slot] ??
        (tools.signal.aborted ? unloaded(source, "skipped", CANCELLED) : unloaded(source, "pending")),
    );
    return boardOf(directory, [...faults, ...files, ...surplus], ignored);
  };

  onProgress(current());
  // Twice the lanes, so that one file is compressed while the next is decoded.
  const loading = pLimit(LANES * 2).map(slotted, async (source, slot) => {
    const file = await loadSource(source, cache, tools);
    if (tools.signal.aborted) return;
    ready[slot] = file;
    onProgress(current());
  });
  await Promise.race([loading, cancelled]);
  return current();
}

export function boardOf(directory: string, files: BoardFile[], ignored: string[]): Board {
  const loaded = loadedFiles({ files });
  return {
    directory,
    hash: sha256(loaded.map(({ role, kind, hash }) => `${role} ${kind} ${hash}`).join("\n")),
    encodedBytes: sumBy(loaded, (file) => file.encodedBytes),
    error: null,
    files,
    ignored,
  };
}
