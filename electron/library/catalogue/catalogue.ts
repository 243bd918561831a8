import { join } from "node:path";
import { partition } from "es-toolkit";
import { searchTerms } from "../../../shared/library/search-text.ts";
import type {
  Counted,
  LibraryOverview,
  PersonaSummary,
  ShelfQuery,
  ShelfScope,
  Sort,
} from "../../../shared/library/shelf.ts";
import { allLinkedLorebooks } from "../../../shared/lorebook/lorebook-refs.ts";
import type { Lorebooks } from "../lorebooks.ts";
import { RecordIndex } from "../record-index.ts";
import { copiedId, PLACES, type Place, type Records } from "../records.ts";
import { type Marked, marksOf } from "./marks.ts";
import { ascending, collator, mergeByName } from "./name-order.ts";
import type { Recents } from "./recents.ts";
import { fitsFilter } from "./shelf-filter.ts";
import { summarise } from "./summary.ts";
import { searchTextOf, TextSearch } from "./text-search.ts";

const ORDERS: Record<Sort, ((a: PersonaSummary, b: PersonaSummary) => number) | undefined> = {
  // Everything starts out in this order.
  name: undefined,
  edited: (a, b) => ascending(b.updatedAt, a.updatedAt),
  added: (a, b) => ascending(b.createdAt, a.createdAt),
};

function isInScope(persona: PersonaSummary, scope: ShelfScope): boolean {
  if (scope.kind === "folder") return persona.folder === scope.name;
  if (scope.kind === "tag") return persona.tags.includes(scope.name);
  return scope.kind !== "favourites" || persona.favourite;
}

function counted(personas: PersonaSummary[], namesOf: (persona: PersonaSummary) => string[]): Counted[] {
  const counts = new Map<string, number>();
  for (const persona of personas)
    for (const name of namesOf(persona)) counts.set(name, (counts.get(name) ?? 0) + 1);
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
  readonly #marks: RecordIndex<Marked>;
  readonly #lore: RecordIndex<string[]>;
  readonly #lorebooks: Lorebooks;
  readonly #recents: Recents;
  readonly #users = new WeakMap<PersonaSummary[], Map<string, PersonaSummary[]>>();
  #areTextsChecked = false;
  #isLoreChecked = false;
  #byName: Record<Place, PersonaSummary[]> = { personas: [], trash: [] };
  #search: TextSearch | undefined;

  constructor(home: string, records: Records, recents: Recents, lorebooks: Lorebooks) {
    const cache = (name: string): string => join(home, "cache", "index", `${name}.jsonl`);
    this.#summaries = new RecordIndex(records, cache("shelf"), summarise);
    this.#texts = new RecordIndex(records, cache("search"), searchTextOf);
    this.#marks = new RecordIndex(records, cache("marks"), marksOf);
    this.#lore = new RecordIndex(records, cache("lore"), allLinkedLorebooks);
    this.#lorebooks = lorebooks;
    this.#recents = recents;
  }

  get #indexes(): RecordIndex<unknown>[] {
    return [this.#summaries, this.#texts, this.#marks, this.#lore];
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
    const changed = this.#summaries.takeChanged();
    for (const each of changed.size ? PLACES : []) {
      const arrivals = [...changed].flatMap((id) => {
        const entry = this.#summaries.entries.get(id);
        return entry?.place === each && entry.value ? entry.value : [];
      });
      const unchanged = this.#byName[each].filter(({ id }) => !changed.has(id));
      this.#byName[each] = mergeByName(unchanged, arrivals);
    }
    return this.#byName[place];
  }

  /** Matches in the name come first, and those in a linked lorebook last. */
  async find({ search, scope, sort, filter }: ShelfQuery): Promise<PersonaSummary[]> {
    const all = await this.all(scope.kind === "trash" ? "trash" : "personas");
    const terms = searchTerms(search);
    const own = terms.length ? await (await this.#searchOver(all)).find(terms) : [all];
    const ranks = terms.length ? [...own, await this.#foundByLore(search, all, own)] : own;
    const recent = scope.kind === "recent" ? await this.#recents.ids() : undefined;
    const order = ORDERS[sort];
    const [first = [], ...others] = ranks.map((whole) => {
      const rank = filter ? whole.filter((persona) => fitsFilter(persona, filter)) : whole;
      if (recent) return recent.flatMap((id) => rank.find((persona) => persona.id === id) ?? []);
      const inScope = rank.filter((persona) => isInScope(persona, scope));
      return order ? inScope.sort(order) : inScope;
    });
    return first.concat(...others);
  }

  /** Loads all that a search needs, so that the first keystroke need not wait for it. */
  async prepareSearch(): Promise<void> {
    const all = await this.all("personas");
    await this.#searchOver(all);
    if ((await this.#lorebooks.list()).length) await this.#usersAmong(all);
  }

  async #loadTexts(): Promise<void> {
    const isCurrent = this.isWatched && this.#areTextsChecked;
    this.#areTextsChecked = true;
    await (isCurrent ? this.#texts.update() : this.#texts.rescan());
  }

  async commonTags(ids: string[]): Promise<string[]> {
    const wanted = new Set(ids);
    const [first, ...others] = (await this.all("personas")).filter(({ id }) => wanted.has(id));
    return first?.tags.filter((tag) => others.every(({ tags }) => tags.includes(tag))) ?? [];
  }

  async marks(places: readonly Place[] = ["personas"]): Promise<Marked[]> {
    await this.#marks.rescan();
    const entries = [...this.#marks.entries.values()];
    return entries.flatMap(({ place, value }) => (places.includes(place) && value ? value : []));
  }

  /** For each lorebook, those of these personas that link it. */
  async lorebookUsers(personas?: PersonaSummary[]): Promise<Map<string, PersonaSummary[]>> {
    await (this.isWatched && this.#isLoreChecked ? this.#lore.update() : this.#lore.rescan());
    this.#isLoreChecked = true;
    const users = new Map<string, PersonaSummary[]>();
    for (const persona of personas ?? (await this.all("personas"))) {
      for (const id of this.#lore.entries.get(persona.id)?.value ?? [])
        if (!users.get(id)?.push(persona)) users.set(id, [persona]);
    }
    return users;
  }

  async #foundByLore(
    search: string,
    all: PersonaSummary[],
    found: PersonaSummary[][],
  ): Promise<PersonaSummary[]> {
    const hits = await this.#lorebooks.search(search);
    if (!hits.length) return [];
    const users = await this.#usersAmong(all);
    const wanted = new Set(hits.flatMap(({ id }) => users.get(id) ?? []));
    for (const rank of found) for (const persona of rank) wanted.delete(persona);
    return wanted.size ? all.filter((persona) => wanted.has(persona)) : [];
  }

  /** Any change to a persona gives a new list, so the answer for one list holds. */
  async #usersAmong(all: PersonaSummary[]): Promise<Map<string, PersonaSummary[]>> {
    const users = this.#users.get(all) ?? (await this.lorebookUsers(all));
    this.#users.set(all, users);
    return users;
  }

  async overview(): Promise<Omit<LibraryOverview, "home" | "readOnly">> {
    const personas = await this.all("personas");
    const unread = [...this.#summaries.entries.values()].filter((entry) => entry.damage);
    const [copies, damaged] = partition(unread, ({ id }) => copiedId(id) !== undefined);
    return {
      total: personas.length,
      favourites: personas.filter((persona) => persona.favourite).length,
      trashed: this.#byName.trash.length,
      folders: counted(personas, ({ folder }) => (folder === undefined ? [] : [folder])),
      tags: counted(personas, ({ tags }) => tags),
      platforms: counted(personas, ({ platforms = [] }) => platforms),
      conflictCopies: copies.map(({ id, place }) => `${place}/${id}.json`).sort(),
      damaged: damaged.map(({ id, place, damage = "", isNewer }) => ({
        file: `${place}/${id}.json`,
        reason: damage,
        isNewer,
      })),
    };
  }

  async #searchOver(personas: PersonaSummary[]): Promise<TextSearch> {
    await this.#loadTexts();
    if (this.#texts.takeChanged().size || this.#search?.personas !== personas) {
      this.#search = new TextSearch(personas, this.#texts);
    }
    return this.#search;
  }
}
