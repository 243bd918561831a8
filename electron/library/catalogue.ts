import { join } from "node:path";
import { searchTerms } from "../../shared/search-text.ts";
import type {
  Counted,
  LibraryOverview,
  PersonaSummary,
  ShelfQuery,
  ShelfScope,
  Sort,
} from "../../shared/shelf.ts";
import type { Recents } from "./recents.ts";
import { inSlices, RecordIndex } from "./record-index.ts";
import type { Place, Records } from "./records.ts";
import { type Origin, originOf, searchTextOf, summarise } from "./summary.ts";

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const ascending = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

const ORDERS: Record<Sort, (a: PersonaSummary, b: PersonaSummary) => number> = {
  name: (a, b) =>
    collator.compare(a.name, b.name) || ascending(a.createdAt, b.createdAt) || ascending(a.id, b.id),
  edited: (a, b) => ascending(b.updatedAt, a.updatedAt),
  added: (a, b) => ascending(b.createdAt, a.createdAt),
};

function isInScope(persona: PersonaSummary, scope: ShelfScope): boolean {
  if (scope.kind === "folder") return persona.folder === scope.name;
  if (scope.kind === "tag") return persona.tags.includes(scope.name);
  return scope.kind !== "favourites" || persona.favourite;
}

function counted(names: string[]): Counted[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .map(([name, count]) => ({ name, count }))
    .sort((a, b) => collator.compare(a.name, b.name));
}

/** Lists and searches the library without reading its records. Each index is loaded on first need. */
export class Catalogue {
  /** Set while a watcher reports outside changes. Otherwise every question checks the disk. */
  isWatched = false;
  readonly #summaries: RecordIndex<PersonaSummary>;
  readonly #texts: RecordIndex<string>;
  readonly #origins: RecordIndex<Origin | undefined>;
  readonly #recents: Recents;
  #areTextsChecked = false;
  #byName = { generation: -1, personas: [] as PersonaSummary[], trash: [] as PersonaSummary[] };

  constructor(home: string, records: Records, recents: Recents) {
    const cache = (name: string): string => join(home, "cache", "index", `${name}.jsonl`);
    this.#summaries = new RecordIndex(records, cache("shelf"), summarise);
    this.#texts = new RecordIndex(records, cache("search"), searchTextOf);
    this.#origins = new RecordIndex(records, cache("origins"), originOf);
    this.#recents = recents;
  }

  get #indexes(): RecordIndex<unknown>[] {
    return [this.#summaries, this.#texts, this.#origins];
  }

  invalidate(id: string): void {
    for (const index of this.#indexes) index.invalidate(id);
  }

  /** Finds changes that no watcher reported, and returns their ids. */
  rescan(): Promise<string[]> {
    return this.#summaries.rescan();
  }

  async save(): Promise<void> {
    await Promise.all(this.#indexes.map((index) => index.save()));
  }

  async forget(ids: Set<string>): Promise<void> {
    await Promise.all(this.#indexes.map((index) => index.forget(ids)));
  }

  /** Everything in one place, by name. The same array comes back until something changes. */
  async all(place: Place): Promise<PersonaSummary[]> {
    await (this.isWatched ? this.#summaries.update() : this.#summaries.rescan());
    const { generation, entries } = this.#summaries;
    if (this.#byName.generation !== generation) {
      const inOrder = (wanted: Place): PersonaSummary[] => {
        // Starting from the last order leaves the sort almost nothing to do after a save.
        const ids = new Set([...this.#byName[wanted].map(({ id }) => id), ...entries.keys()]);
        const personas: PersonaSummary[] = [];
        for (const id of ids) {
          const entry = entries.get(id);
          if (entry?.place === wanted && entry.value) personas.push(entry.value);
        }
        return personas.sort(ORDERS.name);
      };
      this.#byName = { generation, personas: inOrder("personas"), trash: inOrder("trash") };
    }
    return this.#byName[place];
  }

  async find({ search, scope, sort }: ShelfQuery): Promise<PersonaSummary[]> {
    const all = await this.all(scope.kind === "trash" ? "trash" : "personas");
    let personas = all.filter((persona) => isInScope(persona, scope));
    if (scope.kind === "recent") {
      const ids = await this.#recents.ids();
      personas = ids.flatMap((id) => all.find((persona) => persona.id === id) ?? []);
    } else if (sort !== "name") {
      personas.sort(ORDERS[sort]);
    }
    const terms = searchTerms(search);
    return terms.length ? this.#matching(personas, terms) : personas;
  }

  /** Loads the full text, so that the first keystroke need not wait for it. */
  async prepareSearch(): Promise<void> {
    const isCurrent = this.isWatched && this.#areTextsChecked;
    this.#areTextsChecked = true;
    await (isCurrent ? this.#texts.update() : this.#texts.rescan());
  }

  async commonTags(ids: string[]): Promise<string[]> {
    const wanted = new Set(ids);
    const [first, ...others] = (await this.all("personas")).filter(({ id }) => wanted.has(id));
    return first?.tags.filter((tag) => others.every(({ tags }) => tags.includes(tag))) ?? [];
  }

  async origins(): Promise<Origin[]> {
    await this.#origins.rescan();
    const entries = [...this.#origins.entries.values()];
    return entries.flatMap(({ place, value }) => (place === "personas" && value ? value : []));
  }

  async overview(): Promise<Omit<LibraryOverview, "home" | "readOnly">> {
    const personas = await this.all("personas");
    const damaged = [...this.#summaries.entries.values()].filter((entry) => entry.damage);
    return {
      total: personas.length,
      favourites: personas.filter((persona) => persona.favourite).length,
      trashed: this.#byName.trash.length,
      folders: counted(personas.flatMap((persona) => persona.folder ?? [])),
      tags: counted(personas.flatMap((persona) => persona.tags)),
      damaged: damaged.map(({ id, place, damage = "" }) => ({ file: `${place}/${id}.json`, reason: damage })),
    };
  }

  /** Matches in the name come first. */
  async #matching(personas: PersonaSummary[], terms: string[]): Promise<PersonaSummary[]> {
    await this.prepareSearch();
    const byName: PersonaSummary[] = [];
    const byText: PersonaSummary[] = [];
    await inSlices(personas, (persona) => {
      const text = this.#texts.entries.get(persona.id)?.value ?? "";
      if (!terms.every((term) => text.includes(term))) return;
      const name = text.slice(0, text.indexOf("\n"));
      (terms.every((term) => name.includes(term)) ? byName : byText).push(persona);
    });
    return [...byName, ...byText];
  }
}
