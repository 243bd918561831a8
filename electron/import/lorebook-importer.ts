/** One import's lorebooks, whether they come alone or with a persona. They are held back and merged as personas are. */

import { randomUUID } from "node:crypto";
import { isEqual, once } from "es-toolkit";
import { readLorebook } from "../../codecs/lorebook/read.ts";
import type { FoundLorebook } from "../../codecs/read/found.ts";
import { describeChanges } from "../../shared/lorebook/changes.ts";
import type { LorebookLink, LorebookRecord } from "../../shared/lorebook/record.ts";
import type { Choose, Conflict } from "../../shared/merge/conflict.ts";
import type { CopyPlace } from "../../shared/persona/link.ts";
import type { LorebookResult } from "../../shared/reports/import-report.ts";
import type { Library } from "../library/library.ts";
import { arrivedLink, type MergedCopy, mergeLorebookCopy } from "../sync/merge-lorebook-copy.ts";
import type { Chosen } from "./decide.ts";
import {
  type ArrivingLorebook,
  isLinkAt,
  type LorebookMatch,
  LorebookRecogniser,
  type Member,
} from "./recognise-lorebook.ts";

export interface LorebookArrival extends ArrivingLorebook {
  /** Tells it from the personas and the other lorebooks of its file. */
  key: string;
  /** The lorebook that it is a copy of, or the id that it would get. */
  id: string;
  match?: LorebookMatch;
  isNews: boolean;
  conflicts: Conflict[];
  changes: string[];
  /** What merging it made of each member, with our side kept in every conflict. */
  merges?: (MergedCopy & { record: LorebookRecord })[];
}

export const lorebookKey = ({ identity, key, hash }: FoundLorebook): string =>
  `lorebook ${identity ?? key ?? hash}`;

function whereOf({ place, found }: ArrivingLorebook): Pick<LorebookLink, "place" | "key" | "identity"> {
  return { place, key: place.kind === "install" ? found.key : undefined, identity: found.identity };
}

/** The link that goes on with this copy. One that stands for another copy only lent its base, and stays as it is. */
function ownLink({ record, base }: Member, arrival: LorebookArrival): LorebookLink | undefined {
  const { place, read, isNews } = arrival;
  if (place.kind === "install")
    return record.links?.find((link) => !link.unlinked && isLinkAt(link, arrival));
  if (!base || base.link.place?.kind === "install" || base.read.dialect !== read.dialect) return undefined;
  return isNews || !base.link.isEscrow || isLinkAt(base.link, arrival) ? base.link : undefined;
}

function linksWith(member: Member, arriving: LorebookArrival, { entryIds }: MergedCopy): LorebookLink[] {
  const where = { ...whereOf(arriving), entryIds, joined: member.base?.link.joined };
  const link = arrivedLink(arriving.read, where, ownLink(member, arriving));
  return [...(member.record.links ?? []).filter(({ id }) => id !== link.id), link];
}

export class LorebookImporter {
  readonly #library: Library;
  /** Most imports have no lorebook, and never read the library's. */
  readonly #recogniser = once(() => LorebookRecogniser.of(this.#library));
  readonly #newcomers = new Set<string>();

  constructor(library: Library) {
    this.#library = library;
  }

  /** What a lorebook would do to the library. Changes nothing. */
  async look(found: FoundLorebook, place: CopyPlace): Promise<LorebookArrival> {
    const arriving = { found, place, read: readLorebook(found), key: lorebookKey(found) };
    const match = await (await this.#recogniser()).match(arriving);
    const merges = (match?.isKnownFile ? [] : (match?.members ?? [])).map(({ record, base }) => ({
      record,
      ...mergeLorebookCopy(record, base, arriving.read, () => "ours"),
    }));
    const changes = merges.flatMap(({ record, draft }) => describeChanges(record, draft));
    const conflicts = merges.flatMap((merged) => merged.conflicts);
    const isNews = conflicts.length > 0 || merges.some(({ isChanged }) => isChanged);
    const record = match?.members[0].record;
    // Someone who brings two lookalikes at once means both.
    const isSecond =
      match?.isLikeness && record && this.#newcomers.has(record.id) && (isNews || record.name !== found.name);
    if (record && !isSecond) return { ...arriving, id: record.id, match, isNews, conflicts, changes, merges };
    return { ...arriving, id: await this.#freeId(found), isNews: true, conflicts: [], changes: [] };
  }

  /** Whether this very file was imported, and its lorebook then put in the trash. */
  async isTrashed({ id }: FoundLorebook): Promise<boolean> {
    const found = await this.#library.lorebooks.records.find(id).catch(() => undefined);
    return found?.place === "trash";
  }

  async take(arrival: LorebookArrival, { choices, sides }: Chosen): Promise<LorebookResult> {
    const { key, id, found, match, isNews, conflicts, changes } = arrival;
    const result = { key, id, name: found.name, entryCount: found.entryCount };
    if (!match) return { ...result, id: await this.#add(arrival, id), outcome: "added" };
    const isChosen = choices.includes("update") && !(sides && conflicts.some((each) => !sides[each.id]));
    if (isNews && !isChosen) {
      const { members, isLikeness } = match;
      if (!choices.includes("keep-both"))
        return {
          ...result,
          name: members[0].record.name,
          outcome: "different",
          conflicts,
          changes,
          isLikeness,
          ...(members.length > 1 && { joinedWith: members.slice(1).map(({ record }) => record.id) }),
        };
      if (!isLikeness) await this.#letGo(arrival, match);
      return { ...result, id: await this.#add(arrival, await this.#freeId(found)), outcome: "added" };
    }
    // A conflict that an edit has made since the user chose keeps that edit.
    if (!match.isKnownFile)
      await this.#merge(arrival, match, (conflict) => (sides ? (sides[conflict.id] ?? "ours") : "theirs"));
    else if (match.members[0].record.links?.some(({ blob }) => blob === found.hash))
      await this.#library.blobs.put(found.bytes, found.hash);
    const { name, entries } = await this.#library.lorebooks.get(id);
    const stored = { ...result, name, entryCount: entries.length };
    return isNews ? { ...stored, outcome: "updated", conflicts } : { ...stored, outcome: "same" };
  }

  /** The same file makes the same id in any library, so that a backup restored into another adds no twin. */
  async #freeId({ id }: FoundLorebook): Promise<string> {
    return (await this.#library.lorebooks.records.find(id).catch(() => true)) ? randomUUID() : id;
  }

  async #add(arrival: LorebookArrival, id: string): Promise<string> {
    const { found, read } = arrival;
    await this.#library.blobs.put(found.bytes, found.hash);
    await this.#library.lorebooks.add(read.draft, { id, links: [arrivedLink(read, whereOf(arrival))] });
    this.#newcomers.add(id);
    await this.#learn(id);
    return id;
  }

  /** Merged again under the lock if there are sides to take, or the lorebook has been edited since it was compared. */
  async #merge(arrival: LorebookArrival, { members }: LorebookMatch, choose: Choose): Promise<void> {
    const { found, read, isNews, merges } = arrival;
    await this.#library.blobs.put(found.bytes, found.hash);
    const { lorebooks } = this.#library;
    for (const {
      record: { id },
      base,
    } of members) {
      const change = (record: LorebookRecord): LorebookRecord | undefined => {
        if (base?.link.blob === found.hash && isLinkAt(base.link, arrival)) return undefined;
        const merged =
          merges?.find((each) => !each.conflicts.length && isEqual(each.record, record)) ??
          mergeLorebookCopy(record, base, read, choose);
        if (merged.isChanged && !isNews) return undefined;
        const links = linksWith({ record, base }, arrival, merged);
        return { ...(merged.isChanged ? lorebooks.kind.withDraft(record, merged.draft) : record), links };
      };
      await lorebooks.update([id], change, isNews ? "import" : undefined);
      await this.#learn(id);
    }
  }

  /** For "keep both": the copy's home is the new lorebook from now on. */
  async #letGo(arrival: LorebookArrival, { members }: LorebookMatch): Promise<void> {
    const { identity } = arrival.found;
    const isThatCopy = (link: LorebookLink): boolean =>
      isLinkAt(link, arrival) || (identity !== undefined && link.identity === identity);
    for (const {
      record: { id },
    } of members) {
      await this.#library.lorebooks.update([id], (record) => {
        const links = record.links?.map((link) => (isThatCopy(link) ? { ...link, unlinked: true } : link));
        return isEqual(links, record.links) ? undefined : { ...record, links };
      });
      await this.#learn(id);
    }
  }

  async #learn(id: string): Promise<void> {
    (await this.#recogniser()).learn(await this.#library.lorebooks.get(id));
  }
}
