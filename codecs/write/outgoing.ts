/** Prepares a persona for a target. This is the gate: across platforms, only the body gets through. */

import { isEqual, mapValues, partition, uniqBy } from "es-toolkit";
import type { z } from "zod";
import { type MacroTable, replaceMacros } from "../../shared/lenses/macros.ts";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { getField, isFilled, setField } from "../../shared/persona/body-fields.ts";
import {
  injectedParts,
  injectedText,
  joinParagraphs,
  mapInjectedText,
} from "../../shared/persona/injected-text.ts";
import type { PersonaBody, PersonaDraft, PromptExtra, Variant } from "../../shared/persona/persona.ts";
import type { ExportOffers, exportOptions } from "../../shared/reports/export-plan.ts";
import { uuidOfHash } from "../../shared/uuid-of-hash.ts";
import { textsOf } from "../../shared/writing/text-places.ts";
import { sha256 } from "../carriers/bytes.ts";
import { Wire } from "../carriers/wire.ts";
import type { Filing, Outgoing, Row, Target, WriteContext } from "../codec.ts";
import { type PersonaFile, rowOf } from "../read/read.ts";
import { platformOf } from "../registry.ts";
import { type LorebookSource, type Packer, packerFor } from "./lorebooks.ts";
import { fitPortrait, type PictureSource } from "./portrait.ts";
import { canSpellOut, type PronounContext, pronounWriter } from "./pronouns.ts";

export interface Source {
  file: PersonaFile;
  key: string;
  imported: PersonaDraft;
}

export interface Exportable {
  id: string;
  draft: PersonaDraft;
  /** Set once `draft` is that variant's. */
  variant?: Pick<Variant, "id" | "name">;
  /** The names of the variants that stay behind. */
  variantsLeft?: string[];
  source?: Source;
  /** Its copies in other apps that have come back, one for each app. */
  otherSources?: Source[];
  /** A source file that should be there, and cannot be read. */
  lostSource?: { fileName: string; cause: string };
  /** By id, for variants with copies of their own that have come back. The others have the base's. */
  variantSources?: Record<string, Sources>;
  /** Absent outside a library, where the source's own filing stands. */
  filing?: Filing;
}

export type Sources = Pick<Exportable, "source" | "otherSources" | "lostSource">;

export type ExportOptions = z.infer<typeof exportOptions>;

export interface ExportContext extends WriteContext, PictureSource, LorebookSource {
  /** Set for a designed card, which only our own card can be. */
  face?(draft: PersonaDraft, portrait: Uint8Array | undefined): Promise<Uint8Array>;
}

export const rowIn = (source: Source): Row => rowOf(source.file, source.key);
export const macrosOf = (target: Target): MacroTable => target.macros ?? lensFor(target.lens).macros;

/** The id under which an app knows a copy. Each variant has its own. */
function copyId({ id, variant }: Pick<Exportable, "id" | "variant">): string {
  return variant ? uuidOfHash(sha256(`${id} ${variant.id}`)) : id;
}

function allSources({ source, otherSources = [] }: Sources): Source[] {
  return source ? [source, ...otherSources] : otherSources;
}

const isSourceFor = ({ file: { codec } }: Source, { ownFormats, sameAs }: Target): boolean =>
  sameAs?.format === codec.id || (ownFormats?.includes(codec.id) ?? false);

/** The persona with the target's own escrow as its source, when it has one. */
export function forTarget(persona: Exportable, target: Target): Exportable {
  const ownFirst = (sources: Sources): Sources => {
    const [source, ...otherSources] = partition(allSources(sources), (each) =>
      isSourceFor(each, target),
    ).flat();
    return { source, otherSources, lostSource: sources.lostSource };
  };
  return {
    ...persona,
    ...ownFirst(persona),
    variantSources: mapValues(persona.variantSources ?? {}, ownFirst),
  };
}

/** The sources whose other values this target has no place for. */
export function foreignSources(persona: Exportable, target: Target): Source[] {
  return allSources(persona).filter(({ file }) => !target.ownFormats?.includes(file.codec.id));
}

function extrasIn(sources: Source[]): PromptExtra[] {
  const extras = sources.flatMap((source) => rowIn(source).extras ?? []);
  return uniqBy(extras, ({ label, text }) => `${label}\n${text}`);
}

export const extrasOf = (persona: Exportable): PromptExtra[] => extrasIn(allSources(persona));

export function filingOf({ filing, source }: Exportable): Filing {
  const { tags, folder } = filing ?? (source && rowIn(source).filing) ?? {};
  return { tags, folder };
}

/** The name that the source app put in `attribution.source`, as against one that the user typed. */
export function stampOf(persona: Exportable): string | undefined {
  const stamp = persona.draft.body.attribution?.source;
  const isStampedBy = ({ imported, file }: Source): boolean =>
    imported.body.attribution?.source === stamp && (stamp?.startsWith(platformOf(file.codec).id) ?? false);
  return allSources(persona).some(isStampedBy) ? stamp : undefined;
}

function isOwn({ source }: Exportable, target: Target): boolean {
  return target.ownFormats?.includes(source?.file.codec.id ?? "") ?? false;
}

export function isPictureChanged({ draft, source }: Exportable): boolean {
  const pictureOf = (from?: PersonaDraft): unknown[] => [from?.body.media?.portrait?.ref, from?.crop];
  return !isEqual(pictureOf(draft), pictureOf(source?.imported));
}

function appendableExtras(persona: Exportable, target: Target): PromptExtra[] {
  const text = injectedText(persona.draft);
  const atOutlets = (target.holdsOutlets ? [] : (persona.draft.body.blocks ?? [])).flatMap(
    ({ label, text, enabled, outlet }) =>
      enabled && outlet
        ? { label, text: text.trim(), macro: `{{persona_outlet::${outlet.toLowerCase()}}}` }
        : [],
  );
  return [...atOutlets, ...extrasIn(foreignSources(persona, target))].filter(
    (extra) => !text.includes(extra.text),
  );
}

/** Each goes where the text has its macro, or else at the end. */
function withExtras(draft: PersonaDraft, extras: PromptExtra[]): PersonaBody {
  const placed = new Set<PromptExtra>();
  const body = mapInjectedText(draft.body, (text) =>
    replaceMacros(text, (macro) => {
      const typed = macro.text.toLowerCase().replace(/\s*(\{\{|::|\}\})\s*/g, "$1");
      const own = extras.filter((extra) => extra.macro === typed);
      for (const extra of own) placed.add(extra);
      return joinParagraphs(...own.map((extra) => extra.text)) || undefined;
    }),
  );
  const rest = extras.filter((extra) => !placed.has(extra)).map((extra) => extra.text);
  return { ...body, content: joinParagraphs(injectedParts({ ...draft, body }).content, ...rest) };
}

/** The options that would make a difference to this export. */
export function offersFor(persona: Exportable, target: Target): ExportOffers {
  const extras = appendableExtras(persona, target).map(({ text }) => text);
  const text = joinParagraphs(injectedText(persona.draft), ...extras);
  return {
    appendExtras: extras.length > 0,
    spellOutPronouns: canSpellOut(text, pronounsFor(persona, target)),
  };
}

export function pronounsFor(persona: Exportable, target: Target): PronounContext {
  const { draft, source } = persona;
  const own = allSources(persona).find((each) => isSourceFor(each, target));
  // A persona that was imported before a set had five forms has the last two only in its source.
  const set = draft.body.identity?.pronounSet;
  const inSource = source && rowIn(source).draft.body.identity?.pronounSet;
  const isAsImported = inSource && isEqual(source.imported.body.identity?.pronounSet, set);
  return {
    body: isAsImported ? setField(draft.body, "identity.pronounSet", inSource) : draft.body,
    known: macrosOf(target),
    cameWith: own
      ? textsOf(own.imported)
          .map(({ text }) => text)
          .join("\n")
      : "",
  };
}

export function withOptions(persona: Exportable, target: Target, options: ExportOptions): PersonaDraft {
  const { draft } = persona;
  const extras = options.appendExtras ? appendableExtras(persona, target) : [];
  const body = extras.length ? withExtras(draft, extras) : draft.body;
  return { ...draft, body: mapInjectedText(body, pronounWriter(pronounsFor(persona, target), options)) };
}

type Subtitle = NonNullable<Target["subtitle"]>;

/** The field that takes a subtitle's place when that is empty. */
export const standInFor = (subtitle: Subtitle): Subtitle =>
  subtitle === "brief" ? "identity.tagline" : "brief";

function withSubtitle(draft: PersonaDraft, { subtitle }: Target): PersonaDraft {
  if (!subtitle || isFilled(getField(draft.body, subtitle))) return draft;
  const other = getField(draft.body, standInFor(subtitle));
  return { ...draft, body: setField(draft.body, subtitle, other) };
}

export async function outgoing(
  persona: Exportable,
  target: Target,
  stem: string,
  context: ExportContext,
  pack: Packer = packerFor(target, context),
): Promise<Outgoing> {
  const { draft, source, variant } = persona;
  const stored = await pack(draft);
  const slot = target.picture && (context.face ? { ...target.picture, isRequired: false } : target.picture);
  const fitted = slot && (await fitPortrait(draft, slot, context));
  const isCropped = target.picture?.takesWhole && draft.crop && fitted?.picture;
  return {
    id: copyId(persona),
    isVariant: variant !== undefined,
    wholePicture: isCropped
      ? (await fitPortrait({ ...draft, crop: undefined }, {}, context)).picture
      : undefined,
    draft: withSubtitle(draft, target),
    stem,
    picture: fitted?.picture,
    face: await context.face?.(draft, fitted?.picture),
    isPictureChanged: isPictureChanged(persona),
    lorebooks: stored.lorebooks,
    filing: filingOf(persona),
    remarks: [...stored.remarks, ...(fitted?.remarks ?? [])],
    own: source && isOwn(persona, target) ? rowIn(source).record : new Wire(undefined),
  };
}
