import { subtle } from "node:crypto";
import { readFile, utimes } from "node:fs/promises";
import { join } from "node:path";
import { blobHash } from "../../shared/stored-schema.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { ifMissing, syncFolder, writeDurably } from "../files/durable-files.ts";
import type { WriteGate } from "./write-gate.ts";

export async function hashOf(bytes: Uint8Array): Promise<string> {
  return Buffer.from(await subtle.digest("SHA-256", bytes as Uint8Array<ArrayBuffer>)).toString("hex");
}

/** Pictures, source files and lorebooks, each stored once under the SHA-256 of its bytes. */
export class Blobs {
  readonly folder: string;
  readonly #gate: WriteGate;
  #hasUnsyncedNames = false;

  constructor(home: string, gate: WriteGate) {
    this.folder = join(home, "blobs");
    this.#gate = gate;
  }

  path(hash: string): string {
    if (!blobHash.safeParse(hash).success) throw new StudioError("not-found", "That is not a stored file.");
    return join(this.folder, hash);
  }

  /** Returns the hash. A caller that has it already passes it in, to save hashing twice. */
  async put(bytes: Uint8Array, knownHash?: string): Promise<string> {
    const hash = knownHash ?? (await hashOf(bytes));
    await this.ensure(hash, bytes);
    return hash;
  }

  /** Stores the bytes, unless they are there and sound. Says how it found them. */
  async ensure(hash: string, bytes: Uint8Array): Promise<"sound" | "missing" | "damaged"> {
    this.#gate.assertWritable();
    const path = this.path(hash);
    // Touching finds out whether it exists, and keeps a sweep from taking it before its record is written.
    const now = new Date();
    const exists = await utimes(path, now, now).then(() => true, ifMissing);
    if (exists && (await readFile(path).catch(() => undefined))?.equals(bytes)) return "sound";
    await writeDurably(path, bytes);
    this.#hasUnsyncedNames = true;
    return exists ? "damaged" : "missing";
  }

  async read(hash: string): Promise<Buffer> {
    const bytes = await readFile(this.path(hash)).catch(ifMissing);
    if (!bytes) throw new StudioError("not-found", `A stored file is missing: ${this.path(hash)}`);
    return bytes;
  }

  /** Called ahead of writing records, so that none can reach the disk before a blob that it names. */
  async settle(): Promise<void> {
    if (!this.#hasUnsyncedNames) return;
    this.#hasUnsyncedNames = false;
    await syncFolder(this.folder);
  }
}
