import type { BigIntStats } from "node:fs";
import { lstat } from "node:fs/promises";
import { compact, noop } from "es-toolkit";
import {
  BOARD_LIMITS,
  type BoardFile,
  type BoardSource,
  formatBytes,
  type Remark,
  type UnloadedFile,
} from "../../shared/board/board.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { type BoardCache, contentKey, fingerprintOf, type Refusal, type Result } from "./cache.ts";
import type { Processed, Tools } from "./processed.ts";

/** Faults of the content itself, which are cached. Any other may pass, and is tried again on Refresh. */
const LASTING_FAULTS = [
  "not_a_picture",
  "damaged_picture",
  "too_many_pixels",
  "no_video",
  "playlist",
  "video_too_long",
  "video_cut_off",
];

export function unloaded(source: BoardSource, status: UnloadedFile["status"], remark?: Remark): UnloadedFile {
  const image = { path: null, mime: null, width: null, height: null, encodedBytes: null, hash: null };
  return {
    ...source,
    status,
    code: null,
    reason: null,
    ...remark,
    ...image,
    timestamps: null,
    duration: null,
  };
}

/** Never rejects: whatever goes wrong becomes this file's reason. */
export async function loadSource(source: BoardSource, cache: BoardCache, tools: Tools): Promise<BoardFile> {
  try {
    const result = await resultFor(source, cache, tools);
    return result.status === "loaded" ? { ...source, ...result } : unloaded(source, "error", result);
  } catch (error) {
    const code = error instanceof StudioError ? error.code : "unreadable";
    return unloaded(source, code === "ffmpeg_missing" ? "skipped" : "error", {
      code,
      reason: messageOf(error),
    });
  }
}

/** The file's stats, once it is known to be an ordinary file within the size limit. */
export async function checkSource({
  source,
  kind,
}: Pick<BoardSource, "source" | "kind">): Promise<BigIntStats> {
  const stats = await lstat(source, { bigint: true }).catch((error) => {
    // A name in an old encoding, as some archives unpack, is listed with this mark and cannot be opened by it.
    throw source.includes("\uFFFD")
      ? new StudioError("unreadable", "This file's name is in an old text encoding. Rename the file.")
      : error;
  });
  if (stats.isSymbolicLink()) {
    throw new StudioError("link", "This is a link, and links are not followed. Put the file itself here.");
  }
  if (!stats.isFile()) throw new StudioError("not_regular_file", "This is not an ordinary file.");
  if (stats.size === 0n) throw new StudioError("empty_file", "This file is empty.");
  const limit = BOARD_LIMITS.sourceBytes[kind];
  if (stats.size > limit) {
    const noun = kind === "image" ? "picture" : "clip";
    throw new StudioError("too_large", `This ${noun} is too large: the limit is ${formatBytes(limit)}.`);
  }
  return stats;
}

async function resultFor(source: BoardSource, cache: BoardCache, tools: Tools): Promise<Result> {
  tools.signal?.throwIfAborted();
  const fingerprint = async (): Promise<string> => fingerprintOf(source.source, await checkSource(source));
  const before = await fingerprint();
  const recalled = await cache.recall(before);
  if (recalled) return recalled;

  // Hashing a long clip takes a while, and it is seldom cached under another name: work starts meanwhile.
  const unwanted = new AbortController();
  const signal = AbortSignal.any(compact([unwanted.signal, tools.signal]));
  const processing = processSource(source, { ...tools, signal });
  processing.catch(noop);
  try {
    const key = await contentKey(source.source, source.kind, signal);
    const cached = await cache.read(key);
    if (cached) return await cache.remember(before, key).then(() => cached);
    const outcome = await processing;
    if (before !== (await fingerprint())) {
      throw new StudioError("changed", "This file changed while it was being read. Refresh to try again.");
    }
    const [result] = await Promise.all([cache.store(key, outcome), cache.remember(before, key)]);
    return result;
  } finally {
    unwanted.abort();
  }
}

async function processSource({ source, kind }: BoardSource, tools: Tools): Promise<Processed | Refusal> {
  try {
    // Loaded only now, since a board that is in the cache needs neither.
    return kind === "image"
      ? await (await import("./still.ts")).processStill(source, tools)
      : await (await import("./video/clip-sheet.ts")).clipSheet(source, tools);
  } catch (error) {
    if (!(error instanceof StudioError && LASTING_FAULTS.includes(error.code))) throw error;
    return { status: "error", code: error.code, reason: error.message };
  }
}
