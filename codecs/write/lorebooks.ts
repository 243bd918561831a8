/** The lorebooks that go out with personas. */
import { memoize } from "es-toolkit";
import type { Fate } from "../../shared/lenses/fates.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type {
  LorebookPlace,
  LorebookSlot,
  Outgoing,
  OutgoingLorebook,
  Row,
  Target,
  WriteContext,
} from "../codec.ts";
import {
  type ExportableLorebook,
  type WrittenLorebook,
  writeJoined,
  writeLorebook,
} from "../lorebook/export.ts";

export interface LorebookSource {
  lorebook(id: string): Promise<ExportableLorebook>;
}

type PackedLorebooks = Pick<Outgoing, "lorebooks" | "remarks">;
export type Packer = (draft: PersonaDraft) => Promise<PackedLorebooks>;

const nameOf = ({ lorebookRefs }: Pick<PersonaDraft, "lorebookRefs">, ref: string): string =>
  lorebookRefs?.[ref]?.name ?? ref;

/** By the id of each stored lorebook, in the draft's order. A plain draft has no variants. */
export function storedPlaces(draft: PersonaDraft): Map<string, LorebookPlace[]> {
  const places = new Map<string, LorebookPlace[]>();
  for (const { id: variant, body, lorebookRefs } of [
    { ...draft, id: undefined },
    ...(draft.variants ?? []),
  ]) {
    for (const ref of body.knowledgeRefs ?? []) {
      const id = lorebookRefs?.[ref]?.lorebook;
      if (id) places.set(id, [...(places.get(id) ?? []), { ref, variant }]);
    }
  }
  return places;
}

function writeFor(
  slot: LorebookSlot,
  lorebooks: ExportableLorebook[],
  context: WriteContext,
): WrittenLorebook {
  const [only, another] = lorebooks;
  if (only && !another)
    return writeLorebook(slot.isAlwaysFresh ? { ...only, sources: [] } : only, slot.target, context);
  return writeJoined(lorebooks.map(({ draft }) => draft.name).join(" + "), lorebooks, slot.target, context);
}

/**
 * For one export. Each lorebook is written once, and what it loses is listed with the first persona that links it.
 * One that is missing or damaged is left out, and the others still go.
 */
export function packerFor(
  { lorebookSlot: slot, carriesLorebooks }: Target,
  context: WriteContext & LorebookSource,
  isWanted = carriesLorebooks,
): Packer {
  const load = memoize((id: string) => context.lorebook(id));
  const done = new Map<string, WrittenLorebook>();
  return async (draft) => {
    const packed: PackedLorebooks = { lorebooks: [], remarks: [] };
    if (!slot || !isWanted) return packed;
    const loaded: { lorebook: ExportableLorebook; refs: LorebookPlace[] }[] = [];
    for (const [id, refs] of storedPlaces(draft)) {
      try {
        loaded.push({ lorebook: await load(id), refs });
      } catch (error) {
        const label = `The entries of “${nameOf(draft, refs[0]?.ref ?? id)}”`;
        packed.remarks.push({
          field: "knowledgeRefs",
          label,
          fate: { reason: "unreadable", cause: messageOf(error) },
        });
      }
    }
    for (const group of slot.takesOne && loaded.length ? [loaded] : loaded.map((each) => [each])) {
      const members = group.map(({ lorebook }) => lorebook);
      const key = members.map(({ id }) => id).join();
      const written = done.get(key) ?? writeFor(slot, members, context);
      if (!done.has(key)) packed.remarks = packed.remarks.concat(written.remarks);
      done.set(key, written);
      packed.lorebooks.push({ refs: group.flatMap(({ refs }) => refs), written });
    }
    return packed;
  };
}

function sentFate(draft: PersonaDraft, back: Row, sent: OutgoingLorebook[]): Fate {
  const [refs, arrived] = [draft.body.knowledgeRefs ?? [], back.draft.body.knowledgeRefs ?? []];
  const carried = sent.flatMap((lorebook) => lorebook.refs.map(({ ref }) => ref));
  const bare = refs.filter((ref) => !carried.includes(ref));
  const linked = bare.find((ref) => arrived.includes(ref));
  if (linked !== undefined)
    return { reason: arrived.length < refs.length ? "narrowed" : "no-entries", name: nameOf(draft, linked) };
  if (bare.length) return { reason: "left-behind", names: bare.map((ref) => nameOf(draft, ref)) };
  if (sent.some(({ written }) => written.members.length > 1)) return { reason: "joined" };
  return { reason: back.lorebook || back.lorebooks?.length ? "kept" : "beside" };
}

/** What became of the persona's links. `target` is absent for the original file. */
export function lorebooksFate(
  draft: PersonaDraft,
  back: Row,
  target?: Target,
  sent: OutgoingLorebook[] = [],
): Fate {
  if (sent.length) return sentFate(draft, back, sent);
  if (!target && (back.lorebook || back.lorebooks?.length)) return { reason: "kept" };
  const [refs, arrived] = [draft.body.knowledgeRefs ?? [], back.draft.body.knowledgeRefs ?? []];
  const isStored = refs.some((ref) => draft.lorebookRefs?.[ref]?.lorebook);
  const [name] = arrived;
  if (name === undefined) return { reason: isStored && target?.lorebookSlot ? "not-taken" : "unlinked" };
  const link = draft.lorebookRefs?.[name];
  const isById = target ? target.linksLorebooksById : link?.name !== undefined;
  if (isById && (isStored || !link || target?.carriesLorebooks)) return { reason: "by-id" };
  // An original file may link the app's own copy, by an id that means nothing here.
  if (arrived.length < refs.length)
    return refs.includes(name) ? { reason: "narrowed", name: nameOf(draft, name) } : { reason: "as-linked" };
  if (isStored) return { reason: "entries-left" };
  return target?.carriesLorebooks ? { reason: "no-entries", name } : { reason: "kept" };
}
