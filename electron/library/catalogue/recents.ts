import { join } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { personaId } from "../../../shared/persona/persona.ts";
import { writeJson } from "../../files/durable-files.ts";
import { readIfSound } from "../stored-json.ts";

const REMEMBERED = 30;

/** The personas opened last, newest first. */
export class Recents {
  readonly #file: string;
  readonly #queue = pLimit(1);

  constructor(home: string) {
    this.#file = join(home, "recent.json");
  }

  ids(): Promise<string[]> {
    return this.#queue(() => this.#read());
  }

  /** Never fails: reading a persona must work on a full or read-only disk too. */
  note(id: string): Promise<void> {
    return this.#queue(async () => {
      const ids = await this.#read();
      if (ids[0] !== id) await writeJson(this.#file, [...new Set([id, ...ids])].slice(0, REMEMBERED));
    }).catch(() => undefined);
  }

  async #read(): Promise<string[]> {
    return (await readIfSound(this.#file, z.array(personaId).parse)) ?? [];
  }
}
