import { basename, join } from "node:path";
import { z } from "zod";
import type { LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import { blobHash } from "../../shared/persona/persona.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { mapFiles, namesIn, writeJson } from "../files/durable-files.ts";
import type { Blobs } from "./blobs.ts";
import { readIfSound } from "./stored-json.ts";

const bookLabel = z.object({ name: z.string(), entryCount: z.int() });

export interface BookFile {
  name: string;
  entryCount: number;
  bytes: Uint8Array;
}

/** Lorebooks: the file is a blob, and `books/<hash>.json` says what it is called. */
export class Books {
  readonly folder: string;
  readonly #blobs: Blobs;

  constructor(home: string, blobs: Blobs) {
    this.folder = join(home, "books");
    this.#blobs = blobs;
  }

  /** A book that is already stored keeps its first name. */
  async put({ name, entryCount, bytes }: BookFile): Promise<LorebookSummary> {
    const id = await this.#blobs.put(bytes);
    const known = await this.#summary(id);
    if (known) return known;
    await this.#blobs.settle();
    await writeJson(this.labelPath(id), { name, entryCount });
    return { id, name, entryCount };
  }

  async list(): Promise<LorebookSummary[]> {
    const ids = (await namesIn(this.folder)).map((name) => basename(name, ".json"));
    const books = await mapFiles(ids, (id) => this.#summary(id));
    return books.filter((book) => book !== undefined).sort((a, b) => a.name.localeCompare(b.name));
  }

  async read(id: string): Promise<LorebookSummary & { bytes: Buffer }> {
    const summary = await this.#summary(id);
    if (!summary) throw new StudioError("not-found", "That lorebook is not in the library.");
    return { ...summary, bytes: await this.#blobs.read(id) };
  }

  labelPath(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  async #summary(id: string): Promise<LorebookSummary | undefined> {
    if (!blobHash.safeParse(id).success) return undefined;
    const label = await readIfSound(this.labelPath(id), bookLabel);
    return label && { id, ...label };
  }
}
