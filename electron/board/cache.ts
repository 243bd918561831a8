/** Results by the content of their source, and a note of what each source held when it was last read. */
import { createHash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { open, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { attemptAsync, noop, sortBy, sumBy } from "es-toolkit";
import { z } from "zod";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { BOARD_LIMITS, type CacheUsage, type MediaKind } from "../../shared/board/board.ts";
import { mapFiles, namesIn, writeDurably } from "../files/durable-files.ts";
import type { Processed } from "./processed.ts";

/** Raise this whenever the same source would give a different result. */
const PROCESSING_VERSION = 3;
/** A trim goes this far below the limit, and the next is due once the difference has been written. */
const TRIMMED_SHARE = 0.9;
/** What the smallest file takes of a disk. */
const BLOCK_BYTES = 4096;

const loaded = z.object({
  status: z.literal("loaded"),
  code: z.string().nullable(),
  reason: z.string().nullable(),
  mime: z.enum(["image/jpeg", "image/png"]),
  width: z.number(),
  height: z.number(),
  encodedBytes: z.number(),
  timestamps: z.array(z.number()).nullable(),
  duration: z.number().nullable(),
  hash: z.string(),
});
const refused = z.object({ status: z.literal("error"), code: z.string(), reason: z.string() });
const record = z.discriminatedUnion("status", [loaded, refused]);

export type Refusal = z.infer<typeof refused>;
export type Result = (z.infer<typeof loaded> & { path: string }) | Refusal;

/** Changes whenever the file does, even when a tool puts its modification time back. */
export function fingerprintOf(path: string, { size, ino, mtimeNs, ctimeNs }: BigIntStats): string {
  return sha256([PROCESSING_VERSION, path, size, ino, mtimeNs, ctimeNs].join("\0"));
}

export async function contentKey(path: string, kind: MediaKind, signal?: AbortSignal): Promise<string> {
  const hash = createHash("sha256").update(`${PROCESSING_VERSION} ${kind}\0`);
  // One buffer for all reads: a stream's fresh ones cost as much again as the hashing.
  const buffer = Buffer.allocUnsafe(1 << 20);
  const file = await open(path);
  try {
    for (let read = await file.read({ buffer }); read.bytesRead > 0; read = await file.read({ buffer })) {
      signal?.throwIfAborted();
      hash.update(buffer.subarray(0, read.bytesRead));
    }
  } finally {
    await file.close();
  }
  return hash.digest("hex");
}

export class BoardCache {
  readonly #directory: string;
  readonly #limit: number;
  /** Bytes that may be written before the next trim. The first write of a process is followed by one. */
  #allowance = 0;

  constructor(directory: string, limit: number = BOARD_LIMITS.cacheBytes) {
    this.#limit = limit;
    this.#directory = directory;
  }

  /** The result for a source that has not changed, without opening it. */
  async recall(fingerprint: string): Promise<Result | undefined> {
    const [, key] = await attemptAsync(() => readFile(join(this.#directory, `${fingerprint}.seen`), "utf8"));
    return key ? this.read(key) : undefined;
  }

  remember(fingerprint: string, key: string): Promise<void> {
    return this.#write(`${fingerprint}.seen`, key);
  }

  /** Anything missing or damaged counts as not cached. */
  async read(key: string): Promise<Result | undefined> {
    const [, result] = await attemptAsync(async () => {
      const found = record.parse(JSON.parse(await readFile(join(this.#directory, `${key}.json`), "utf8")));
      if (found.status === "error") return found;
      const path = join(this.#directory, imageName(key, found.mime));
      return base64Length((await stat(path)).size) === found.encodedBytes ? { ...found, path } : undefined;
    });
    return result ?? undefined;
  }

  async store(key: string, outcome: Processed | Refusal): Promise<Result> {
    if ("status" in outcome) {
      await this.#write(`${key}.json`, JSON.stringify(outcome));
      return outcome;
    }
    const { bytes, code = null, reason = null, ...image } = outcome;
    const encodedBytes = base64Length(bytes.length);
    const found = { status: "loaded" as const, code, reason, ...image, encodedBytes, hash: sha256(bytes) };
    // Each write waits for the disk. Their order is free, since a record counts only with its image.
    await Promise.all([
      this.#write(imageName(key, image.mime), bytes),
      this.#write(`${key}.json`, JSON.stringify(found)),
    ]);
    return { ...found, path: join(this.#directory, imageName(key, image.mime)) };
  }

  thumbnail(fingerprint: string, make: () => Promise<Uint8Array>): Promise<Uint8Array> {
    const name = `${fingerprint}.webp`;
    return readFile(join(this.#directory, name)).catch(async () => {
      const bytes = await make();
      // On a full disk it still shows.
      await attemptAsync(() => this.#write(name, bytes));
      await this.trimIfDue();
      return bytes;
    });
  }

  async usage(): Promise<CacheUsage> {
    const files = await this.#files();
    return {
      bytes: sumBy(files, ({ size }) => size),
      images: files.filter(({ path }) => /\.(jpg|png)$/.test(path)).length,
    };
  }

  /** Over the limit, drops what has gone unused the longest. Never rejects. */
  async trimIfDue(): Promise<void> {
    if (this.#allowance >= 0) return;
    this.#allowance = this.#limit * (1 - TRIMMED_SHARE);
    const files = await this.#files().catch(() => []);
    let total = sumBy(files, ({ size }) => Math.max(size, BLOCK_BYTES));
    if (total <= this.#limit) return;
    for (const { path, size } of sortBy(files, ["usedAt"])) {
      if (total <= this.#limit * TRIMMED_SHARE) return;
      await rm(path, { force: true }).catch(noop);
      total -= Math.max(size, BLOCK_BYTES);
    }
  }

  async #files(): Promise<{ path: string; size: number; usedAt: number }[]> {
    const found = await mapFiles(await namesIn(this.#directory), async (name) => {
      const path = join(this.#directory, name);
      const stats = await stat(path).catch(() => undefined);
      return stats ? [{ path, size: stats.size, usedAt: Math.max(stats.atimeMs, stats.mtimeMs) }] : [];
    });
    return found.flat();
  }

  empty(): Promise<void> {
    return rm(this.#directory, { recursive: true, force: true, maxRetries: 3 });
  }

  #write(name: string, data: string | Uint8Array): Promise<void> {
    this.#allowance -= Math.max(data.length, BLOCK_BYTES);
    return writeDurably(join(this.#directory, name), data);
  }
}

function imageName(key: string, mime: string): string {
  return `${key}.${mime === "image/png" ? "png" : "jpg"}`;
}

function base64Length(bytes: number): number {
  return Math.ceil(bytes / 3) * 4;
}
