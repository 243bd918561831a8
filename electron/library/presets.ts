/** The user's own templates and sites: small named records, one file each. */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { type Site, site } from "../../shared/lenses/site.ts";
import { isSameName } from "../../shared/persona/named.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type OwnTemplate, ownTemplate } from "../../shared/writing/own-template.ts";
import { mapFiles, namesIn, writeJson } from "../files/durable-files.ts";
import { readIfSound } from "./stored-json.ts";
import type { WriteGate } from "./write-gate.ts";

interface Home {
  home: string;
  gate: WriteGate;
}

class Presets<Item extends { id: string; name: string }> {
  readonly #noun: string;
  readonly #schema: z.ZodType<Item>;

  constructor(noun: string, schema: z.ZodType<Item>) {
    this.#noun = noun;
    this.#schema = schema;
  }

  /** By name. A damaged one hides no other. */
  async list(library: Home): Promise<Item[]> {
    const folder = this.#folder(library);
    const names = (await namesIn(folder)).filter((name) => /^[0-9a-f-]{36}\.json$/.test(name));
    const items = await mapFiles(names, (name) => readIfSound(join(folder, name), this.#schema.parse));
    return items.filter((item) => item !== undefined).sort((a, b) => a.name.localeCompare(b.name));
  }

  async find(library: Home, typed: string): Promise<Item | undefined> {
    return (await this.list(library)).find(({ id, name }) => id === typed || isSameName(name, typed));
  }

  async require(library: Home, typed: string): Promise<Item> {
    const item = await this.find(library, typed);
    if (item) return item;
    const known = (await this.list(library)).map(({ name }) => `“${name}”`).join(", ");
    throw new StudioError(
      "not-found",
      `You have no ${this.#noun} “${typed}”.${known && ` There are ${known}.`}`,
    );
  }

  save(library: Home, item: Item): Promise<void> {
    return library.gate.exclusively(async () => {
      const twin = (await this.list(library)).find(
        ({ id, name }) => id !== item.id && isSameName(name, item.name),
      );
      if (twin) throw new StudioError("exists", `There is a ${this.#noun} “${twin.name}” already.`);
      await writeJson(this.#path(library, item.id), this.#schema.parse(item));
    });
  }

  remove(library: Home, id: string): Promise<void> {
    return library.gate.exclusively(() => rm(this.#path(library, id), { force: true }));
  }

  #folder({ home }: Home): string {
    return join(home, `${this.#noun}s`);
  }

  #path(library: Home, id: string): string {
    return join(this.#folder(library), `${z.uuid().parse(id)}.json`);
  }
}

export const templates = new Presets<OwnTemplate>("template", ownTemplate);
export const sites = new Presets<Site>("site", site);
