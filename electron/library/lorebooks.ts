import { join } from "node:path";
import { z } from "zod";
import { type LorebookSummary, lorebookIdOf } from "../../shared/lorebook/lorebook.ts";
import { blobHash, stored } from "../../shared/stored-schema.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { mapFiles, namesIn, writeJson } from "../files/durable-files.ts";
import type { Blobs } from "./blobs.ts";
import { SCHEMA_VERSION } from "./formats/upgrade.ts";
import { idOfFile } from "./records.ts";
import { readIfSound } from "./stored-json.ts";

export const lorebookRecord = stored({
  schemaVersion: z.string(),
  kind: z.literal("lorebook"),
  id: z.uuid(),
  name: z.string(),
  entryCount: z.int(),
  /** The file that it came as, which holds its entries. */
  escrow: stored({ blob: blobHash }),
});
type LorebookRecord = z.infer<typeof lorebookRecord>;

type Label = Omit<LorebookSummary, "id">;

const summaryOf = ({ id, name, entryCount }: LorebookRecord): LorebookSummary => ({ id, name, entryCount });

/** One JSON file for each lorebook. */
export class Lorebooks {
  readonly folder: string;
  readonly #blobs: Blobs;

  constructor(home: string, blobs: Blobs) {
    this.folder = join(home, "lorebooks");
    this.#blobs = blobs;
  }

  path(id: string): string {
    return join(this.folder, `${id}.json`);
  }

  async put({ bytes, ...label }: Label & { bytes: Uint8Array }): Promise<LorebookSummary> {
    return this.adopt(await this.#blobs.put(bytes), label);
  }

  /** Makes a lorebook of a stored file. One that is known already keeps its first name. */
  async adopt(blob: string, { name, entryCount }: Label): Promise<LorebookSummary> {
    const id = lorebookIdOf(blob);
    const known = await this.#find(id);
    if (known) return summaryOf(known);
    await this.#blobs.settle();
    const record = {
      schemaVersion: SCHEMA_VERSION,
      kind: "lorebook",
      id,
      name,
      entryCount,
      escrow: { blob },
    };
    await writeJson(this.path(id), record);
    return { id, name, entryCount };
  }

  async records(): Promise<LorebookRecord[]> {
    const ids = (await namesIn(this.folder)).flatMap((name) => idOfFile(name) ?? []);
    return (await mapFiles(ids, (id) => this.#find(id))).filter((record) => record !== undefined);
  }

  async list(): Promise<LorebookSummary[]> {
    return (await this.records()).map(summaryOf).sort((a, b) => a.name.localeCompare(b.name));
  }

  async read(id: string): Promise<LorebookSummary & { bytes: Buffer }> {
    const record = await this.#find(id);
    if (!record) throw new StudioError("not-found", "That lorebook is not in the library.");
    return { ...summaryOf(record), bytes: await this.#blobs.read(record.escrow.blob) };
  }

  async #find(id: string): Promise<LorebookRecord | undefined> {
    return z.uuid().safeParse(id).success ? readIfSound(this.path(id), lorebookRecord.parse) : undefined;
  }
}
