/** A persona as plain data, ready to be stored or exported, and to cross between threads. */

import { mapValues, omit, pick, sortBy, uniqBy } from "es-toolkit";
import type { LorebookSummary } from "../../shared/lorebook/lorebook.ts";
import { withLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { rangeWarnings } from "../../shared/lorebook/ranges.ts";
import { setField } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft, PromptExtra } from "../../shared/persona/persona.ts";
import { withPortraitList } from "../../shared/persona/portraits.ts";
import { messageOf } from "../../shared/studio-error.ts";
import { uuidOfHash } from "../../shared/uuid-of-hash.ts";
import { sha256 } from "../carriers/bytes.ts";
import { checkedPicture, type PictureInfo } from "../carriers/picture.ts";
import type { AttachedLorebook, Codec, Row } from "../codec.ts";
import { wholeKeptValues } from "../common/kept-values.ts";
import { readLorebook } from "../lorebook/read.ts";
import { platformOf } from "../registry.ts";
import type { PersonaFile } from "./read.ts";

interface Hashed {
  bytes: Uint8Array;
  hash: string;
}

export type FoundPortrait = Hashed & PictureInfo;

/** Its id is made from its hash, until a library knows it by another. */
export interface FoundLorebook extends Hashed, LorebookSummary, Pick<AttachedLorebook, "key" | "refs"> {
  format: { id: string; label: string };
  /** The app's own id for it, after the platform's. */
  identity?: string;
  warnings: string[];
}

export interface FoundPersona
  extends Pick<
    Row,
    | "key"
    | "isDefault"
    | "isIdWeak"
    | "isNameless"
    | "blockSlots"
    | "sharedSwitches"
    | "filing"
    | "unswappedText"
  > {
  platform: string;
  format: string;
  isCharacter: boolean;
  isGuess?: boolean;
  /** The file to keep. Personas of one file share it. */
  source: Hashed & { name: string };
  /** Its portrait is named by hash, and its lorebooks by id. */
  draft: PersonaDraft;
  portrait?: FoundPortrait;
  /** Its other pictures. */
  portraits: FoundPortrait[];
  lorebooks: FoundLorebook[];
  /** The app's own id for it, after the platform's. */
  identity?: string;
  /** A hash of all that the file says about it, its picture aside. */
  fingerprint: string;
  /** A hash of the part of that which is not in the draft. */
  restPrint: string;
  extras: PromptExtra[];
}

const hashes = new WeakMap<Uint8Array, string>();

/** A card is both a source and a portrait, and a backup is the source of thousands: each is hashed once. */
function hashed(bytes: Uint8Array): Hashed {
  const hash = hashes.get(bytes) ?? sha256(bytes);
  hashes.set(bytes, hash);
  return { bytes, hash };
}

export function asPortrait(bytes: Uint8Array): FoundPortrait {
  return { ...hashed(bytes), ...checkedPicture(bytes) };
}

export function asLorebook({ name, bytes, sourceId, key, refs }: AttachedLorebook): FoundLorebook {
  const file = hashed(bytes);
  const { draft, dialect, root } = readLorebook({ name, bytes });
  const ownId = sourceId ?? (dialect.idKey && dialect.bookIn(root).get(dialect.idKey).trimmed());
  return {
    ...{ ...file, key, refs },
    id: uuidOfHash(file.hash),
    name: draft.name,
    entryCount: draft.entries.length,
    format: pick(dialect, ["id", "label"]),
    identity: ownId && `${dialect.platform}:${ownId}`,
    warnings: [...root.warnings, ...rangeWarnings(draft.entries)],
  };
}

/** The draft with its lorebooks under the ids that a library knows them by. */
export function withLorebookIds(draft: PersonaDraft, ids: ReadonlyMap<string, string>): PersonaDraft {
  const renamed = <Holder extends Pick<PersonaDraft, "lorebookRefs">>(holder: Holder): Holder => {
    const lorebookRefs = mapValues(holder.lorebookRefs ?? {}, (link) =>
      link.lorebook ? { ...link, lorebook: ids.get(link.lorebook) ?? link.lorebook } : link,
    );
    return holder.lorebookRefs ? { ...holder, lorebookRefs } : holder;
  };
  return { ...renamed(draft), ...(draft.variants && { variants: draft.variants.map(renamed) }) };
}

export function withPortrait(draft: PersonaDraft, { hash, mime }: FoundPortrait): PersonaDraft {
  return {
    ...omit(draft, ["crop"]),
    body: setField(draft.body, "media.portrait", { role: "portrait", ref: hash, mime }),
  };
}

/** A book that came without a reference, as a card's does, is linked under its own name. */
function withOnlyLorebook(draft: PersonaDraft, name: string, lorebook?: string): PersonaDraft {
  const ref = draft.body.knowledgeRefs?.[0] ?? name;
  const link = { ...draft.lorebookRefs?.[ref], ...(lorebook && { lorebook }), ...(name !== ref && { name }) };
  const body = { ...draft.body, knowledgeRefs: draft.body.knowledgeRefs ?? [ref] };
  return { ...draft, body, lorebookRefs: { ...draft.lorebookRefs, [ref]: link } };
}

/** One of several. It fills the references that name it, or else gets one. */
function withAnotherLorebook(draft: PersonaDraft, lorebook: FoundLorebook): PersonaDraft {
  const { refs, id } = lorebook;
  if (!refs) return withLorebook(draft, lorebook);
  const filled = <Holder extends Pick<PersonaDraft, "body" | "lorebookRefs">>(
    holder: Holder,
    variant?: string,
  ): Holder => {
    const { body, lorebookRefs: links } = holder;
    const own = refs.filter((place) => place.variant === variant && body.knowledgeRefs?.includes(place.ref));
    const stored = Object.fromEntries(own.map(({ ref }) => [ref, { ...links?.[ref], lorebook: id }]));
    return own.length ? { ...holder, lorebookRefs: { ...links, ...stored } } : holder;
  };
  const variants = draft.variants?.map((variant) => filled(variant, variant.id));
  return { ...filled(draft), ...(variants && { variants }) };
}

/** A copy that is only read, and whose file is not kept. */
export type FoundCopy = Omit<FoundPersona, "source">;

export function foundPersona(
  { codec, file }: PersonaFile,
  row: Row,
  warn: (warning: string) => void,
): FoundPersona {
  return { ...foundCopy(codec, row, warn), source: { name: file.name, ...hashed(file.bytes) } };
}

export function foundCopy(codec: Codec, row: Row, warn: (warning: string) => void): FoundCopy {
  const optional = <Input, Output>(
    what: string,
    input: Input | undefined,
    read: (input: Input) => Output,
  ): Output | undefined => {
    try {
      return input && read(input);
    } catch (error) {
      warn(`The ${what} of ${row.draft.body.name} was left out. ${messageOf(error)}`);
      return undefined;
    }
  };
  const portrait = optional("portrait", row.portrait, asPortrait);
  const lorebook = optional("lorebook", row.lorebook, asLorebook);
  const lorebookName = lorebook?.name ?? row.lorebookName;
  const several = (row.lorebooks ?? []).flatMap(
    (each) => optional(`lorebook “${each.name}”`, each, asLorebook) ?? [],
  );
  const linked = several.reduce(
    withAnotherLorebook,
    lorebookName ? withOnlyLorebook(row.draft, lorebookName, lorebook?.id) : row.draft,
  );
  const others = (row.portraits ?? []).flatMap(({ bytes, ...naming }) => {
    const picture = optional(`picture “${naming.label}”`, bytes, asPortrait);
    return picture && picture.hash !== portrait?.hash
      ? { picture, choice: { ...naming, ref: picture.hash, mime: picture.mime } }
      : [];
  });
  const pictured = portrait ? withPortrait(linked, portrait) : linked;
  const choices = uniqBy(
    others.map(({ choice }) => choice),
    ({ ref }) => ref,
  );
  const extras = (row.extras ?? []).map(({ label, text }) => ({ label, text }));
  const settings = Object.entries(omit(row.draft, ["body", "textMode", "lorebookRefs"]));
  const kept = sortBy(wholeKeptValues(codec, row), ["key"]);
  return {
    key: row.key,
    platform: platformOf(codec).id,
    format: codec.id,
    isCharacter: codec.isCharacter ?? false,
    isGuess: codec.isGuess,
    draft: choices.length ? { ...pictured, body: withPortraitList(pictured.body, choices) } : pictured,
    portrait,
    portraits: others.map(({ picture }) => picture),
    lorebooks: lorebook ? [lorebook, ...several] : several,
    isIdWeak: row.isIdWeak,
    isNameless: row.isNameless,
    identity: row.sourceId && `${platformOf(codec).id}:${row.sourceId}`,
    fingerprint: sha256(JSON.stringify([row.draft.body, row.draft.textMode, extras, kept, ...settings])),
    restPrint: sha256(JSON.stringify([extras, kept])),
    extras,
    isDefault: row.isDefault,
    blockSlots: row.blockSlots,
    sharedSwitches: row.sharedSwitches,
    filing: row.filing,
    unswappedText: row.unswappedText,
  };
}
