/** Finds the lorebook that an arriving file is a copy of: by its link, or else by its entries. A name alone is never enough. */

import { isEqual, noop, sortBy } from "es-toolkit";
import { bareName } from "../../codecs/common/file-names.ts";
import type { ReadLorebook } from "../../codecs/lorebook/read.ts";
import type { FoundLorebook } from "../../codecs/read/found.ts";
import type { LorebookEntry } from "../../shared/lorebook/entry.ts";
import type { LorebookLink, LorebookRecord } from "../../shared/lorebook/record.ts";
import { ALIKE } from "../../shared/merge/likeness.ts";
import { matchEntries } from "../../shared/merge/match-entries.ts";
import { isSameEntry } from "../../shared/merge/merge-entry.ts";
import type { CopyPlace } from "../../shared/persona/link.ts";
import { mapFiles } from "../files/durable-files.ts";
import type { Library } from "../library/library.ts";
import { type LorebookBase, readBase } from "../sync/lorebook-links.ts";
import { baseInTermsOf } from "../sync/merge-lorebook-copy.ts";

export interface ArrivingLorebook {
  found: FoundLorebook;
  read: ReadLorebook;
  place: CopyPlace;
}

export interface Member {
  record: LorebookRecord;
  /** Absent when no link has a base for the copy. */
  base?: LorebookBase;
}

export interface LorebookMatch {
  /** One lorebook, or those that were joined in the copy, the first of them first. */
  members: [Member, ...Member[]];
  /** The very file has been here before, and is no news. */
  isKnownFile?: boolean;
  /** Only their entries say that they are one. */
  isLikeness?: boolean;
}

const liveLinks = ({ links = [] }: LorebookRecord): LorebookLink[] =>
  links.filter(({ unlinked }) => !unlinked);

const wordsOf = ({ content }: LorebookEntry): string => content.trim();

export function isLinkAt(link: LorebookLink, { place, found }: ArrivingLorebook): boolean {
  return (
    isEqual(link.place, place) &&
    (place.kind === "install" ? link.key === found.key : link.name === found.name)
  );
}

/** An install has each lorebook once, so another of its files is another lorebook, however alike. */
function livesBeside(record: LorebookRecord, arriving: ArrivingLorebook): boolean {
  const there = liveLinks(record).filter(({ place }) => isEqual(place, arriving.place));
  return (
    arriving.place.kind === "install" &&
    there.some(({ joined }) => !joined) &&
    !there.some((link) => isLinkAt(link, arriving))
  );
}

function overlap(known: LorebookEntry[], theirs: LorebookEntry[]): { shared: number; likeness: number } {
  const shared = matchEntries(known, theirs).filter((index) => index >= 0).length;
  return { shared, likeness: (2 * shared) / (known.length + theirs.length || 1) };
}

/** How many entries the copy would have added, removed or edited, had it been made from this base. */
function distance({ read }: LorebookBase, copy: ReadLorebook): number {
  const [known, theirs] = [baseInTermsOf(copy, read).entries, copy.draft.entries];
  const matches = matchEntries(known, theirs, true);
  const edited = theirs.filter((entry, index) => {
    const was = known[matches[index] ?? -1];
    return !was || !isSameEntry(was, entry);
  });
  return edited.length + known.length - matches.filter((index) => index >= 0).length;
}

export class LorebookRecogniser {
  readonly #library: Library;
  readonly #records = new Map<string, LorebookRecord>();
  /** By an entry's text, the lorebooks that have it. */
  readonly #holders = new Map<string, Set<string>>();

  /** One that cannot be read is nobody's match: it could not be updated. */
  static async of(library: Library): Promise<LorebookRecogniser> {
    const recogniser = new LorebookRecogniser(library);
    const records = await mapFiles(await library.lorebooks.list(), ({ id }) =>
      library.lorebooks.get(id).catch(noop),
    );
    for (const record of records) if (record) recogniser.learn(record);
    return recogniser;
  }

  private constructor(library: Library) {
    this.#library = library;
  }

  learn(record: LorebookRecord): void {
    this.#records.set(record.id, record);
    for (const words of record.entries.map(wordsOf).filter(Boolean))
      this.#holders.set(words, (this.#holders.get(words) ?? new Set()).add(record.id));
  }

  async match(arriving: ArrivingLorebook): Promise<LorebookMatch | undefined> {
    const { found, place } = arriving;
    const records = [...this.#records.values()].filter((record) => !livesBeside(record, arriving));
    const linking = (fits: (link: LorebookLink) => boolean): [LorebookRecord, LorebookLink] | undefined =>
      records.flatMap((record) =>
        liveLinks(record)
          .filter(fits)
          .map((link): [LorebookRecord, LorebookLink] => [record, link]),
      )[0];
    // Every empty World Info file has the same bytes.
    const isFileOf = ({ blob, earlier = [], name }: LorebookLink): boolean =>
      [blob, ...earlier].includes(found.hash) && (found.entryCount > 0 || name === found.name);

    if (place.kind === "file") {
      const record =
        linking(isFileOf)?.[0] ?? records.find(({ id, links }) => id === found.id && links?.some(isFileOf));
      if (record) return { members: [{ record }], isKnownFile: true };
    }
    const [record, link] =
      linking((each) => place.kind === "install" && isLinkAt(each, arriving)) ??
      linking(({ identity }) => identity !== undefined && identity === found.identity) ??
      linking(isFileOf) ??
      [];
    if (!record || !link) return this.#byEntries(records, arriving);
    // A copy that has gone back to an earlier base may be a stale tab's doing, so it is a question.
    const isStale = link.blob !== found.hash && link.earlier?.includes(found.hash);
    const base = await readBase(this.#library, link);
    return { members: await this.#members({ record, base: isStale && !link.joined ? undefined : base }) };
  }

  async #members(member: Member): Promise<LorebookMatch["members"]> {
    const { base } = member;
    if (!base?.link.joined) return [member];
    const others = [...this.#records.values()].flatMap((record) => {
      const link = liveLinks(record).findLast(({ joined, blob }) => joined && blob === base.link.blob);
      return link && record.id !== member.record.id ? { record, base: { link, read: base.read } } : [];
    });
    const [first = member, ...later] = sortBy([member, ...others], [(each) => each.base?.link.joined]);
    return [first, ...later];
  }

  async #byEntries(
    records: LorebookRecord[],
    arriving: ArrivingLorebook,
  ): Promise<LorebookMatch | undefined> {
    const { found, read: copy } = arriving;
    const theirs = copy.draft.entries;
    const sharing = new Set(theirs.flatMap((entry) => [...(this.#holders.get(wordsOf(entry)) ?? [])]));
    const isNamed = ({ name }: { name: string }): boolean => bareName(name) === bareName(found.name);
    const fits: { member: Member; rank: number[]; isLikeness: boolean }[] = [];

    for (const record of records) {
      const links = liveLinks(record);
      if (!sharing.has(record.id) && ![record, ...links].some(isNamed)) continue;
      for (const base of await Promise.all(links.toReversed().map((link) => readBase(this.#library, link)))) {
        if (!base) continue;
        const { link, read } = base;
        const { shared, likeness } = overlap(read.draft.entries, theirs);
        const [isHere, hasName] = [isLinkAt(link, arriving), isNamed(link) || isNamed(record)];
        const hasOnlyGrown = shared === read.draft.entries.length && (shared > 0 || isHere || !theirs.length);
        const isFit = hasName
          ? likeness >= ALIKE || hasOnlyGrown || (isHere && shared > 0)
          : likeness >= ALIKE && read.dialect.platform === copy.dialect.platform;
        if (!isFit) continue;
        const rank = [Number(!hasName), distance(base, copy), Number(read.dialect !== copy.dialect)];
        fits.push({ member: { record, base }, rank, isLikeness: !isHere && !(hasName && !link.isEscrow) });
      }
      if (isNamed(record) && overlap(record.entries, theirs).likeness >= ALIKE)
        fits.push({ member: { record }, rank: [0, Infinity, 0], isLikeness: true });
    }
    const [best] = sortBy(
      fits,
      [0, 1, 2].map((index) => (fit: (typeof fits)[number]) => fit.rank[index]),
    );
    return best && { members: await this.#members(best.member), isLikeness: best.isLikeness };
  }
}
