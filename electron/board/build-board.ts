import { sumBy } from "es-toolkit";
import pLimit from "p-limit";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { type Board, type BoardFile, loadedFiles } from "../../shared/board/board.ts";
import type { BoardCache } from "./cache.ts";
import { loadSource, unloaded } from "./load-source.ts";
import type { Plan } from "./plan.ts";
import type { Tools } from "./processed.ts";
import { LANES } from "./video/ffmpeg.ts";

const NO_SLOT = {
  code: "count_limit",
  reason: "All eight slots are taken.",
};
const LEFT_OUT = { code: "left_out", reason: "You left it out." };
const CANCELLED = { code: "cancelled", reason: "Cancelled before it was ready. Refresh to add it." };

export interface Build extends Tools {
  cache: BoardCache;
  signal: AbortSignal;
  /** By slot, the files that need no loading. */
  kept: (BoardFile | undefined)[];
  onProgress(board: Board): void;
}

/** Never rejects. When cancelled it returns at once, with the files that were ready. */
export async function buildBoard(plan: Plan, { cache, kept, onProgress, ...tools }: Build): Promise<Board> {
  const cancelled = new Promise((resolve) => tools.signal.addEventListener("abort", resolve));
  const { slotted, appearanceFault: fault } = plan;
  const faults = fault
    ? [unloaded(fault.source, "error", { code: "folder_unreadable", reason: fault.reason })]
    : [];
  const surplus = [
    ...plan.waiting.map((source) => unloaded(source, "skipped", NO_SLOT)),
    ...plan.leftOut.map((source) => unloaded(source, "skipped", LEFT_OUT)),
  ];
  const ready = [...kept];
  const current = (): Board => {
    const files = slotted.map(
      (source, slot) =>
        ready[slot] ??
        (tools.signal.aborted ? unloaded(source, "skipped", CANCELLED) : unloaded(source, "pending")),
    );
    return boardOf(plan, [...faults, ...files, ...surplus]);
  };

  onProgress(current());
  // Twice the lanes, so that one file is compressed while the next is decoded.
  const loading = pLimit(LANES * 2).map(slotted, async (source, slot) => {
    if (ready[slot]) return;
    const file = await loadSource(source, cache, tools);
    if (tools.signal.aborted) return;
    ready[slot] = file;
    onProgress(current());
  });
  await Promise.race([loading, cancelled]);
  return current();
}

export function boardOf({ facts }: Plan, files: BoardFile[]): Board {
  const loaded = loadedFiles({ files });
  return {
    ...facts,
    hash: sha256(loaded.map(({ role, kind, hash }) => `${role} ${kind} ${hash}`).join("\n")),
    encodedBytes: sumBy(loaded, (file) => file.encodedBytes),
    files,
  };
}
