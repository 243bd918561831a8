/** Results by the content of their source, and a note of what each source held when it was last read. */
import { createHash } from "node:crypto";
import type { BigIntStats } from "node:fs";
import { open, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { attemptAsync, sum } from "es-toolkit";
import { z } from "zod";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import type { CacheUsage, MediaKind } from "../../shared/board/board.ts";
import { namesIn, writeDurably } from "../files/durable-files.ts";
import type { Processed } from "./processed.ts";

/** Raise this whenever the same source would give a different result. */
const PROCESSING_VERSION = 2;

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

  constructor(directory: string) {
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
      return bytes;
    });
  }

  async usage(): Promise<CacheUsage> {
    const names = await namesIn(this.#directory);
    const files = await Promise.allSettled(names.map((name) => stat(join(this.#directory, name))));
    return {
      bytes: sum(files.map((file) => (file.status === "fulfilled" ? file.value.size : 0))),
      images: names.filter((name) => /\.(jpg|png)$/.test(name)).length,
    };
  }

  empty(): Promise<void> {
    return rm(this.#directory, { recursive: true, force: true, maxRetries: 3 });
  }

  #write(name: string, data: string | Uint8Array): Promise<void> {
    return writeDurably(join(this.#directory, name), data);
  }
}

function imageName(key: string, mime: string): string {
  return `${key}.${mime === "image/png" ? "png" : "jpg"}`;
}

function base64Length(bytes: number): number {
  return Math.ceil(bytes / 3) * 4;
}
