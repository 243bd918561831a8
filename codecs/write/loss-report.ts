/** Compares a persona with what was read back from its export, so that no writer has to remember to report. */

import { isEqual, lowerCase } from "es-toolkit";
import type { Fate } from "../../shared/lenses/fates.ts";
import { type Loss, lossOf } from "../../shared/lenses/losses.ts";
import { type MacroTable, unknownMacros } from "../../shared/lenses/macros.ts";
import { ALL_STOPS } from "../../shared/lenses/platform-fields.ts";
import { blockTitle } from "../../shared/persona/blocks.ts";
import {
  FIELD_LABELS,
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
} from "../../shared/persona/body-fields.ts";
import { injectedParts, injectedText, joinParts, textParts } from "../../shared/persona/injected-text.ts";
import type {
  Block,
  PersonaBody,
  PersonaDraft,
  PromptExtra,
  PronounSet,
} from "../../shared/persona/persona.ts";
import { portraitsOf } from "../../shared/persona/portraits.ts";
import {
  formatPronounSet,
  PRONOUN_FORMS,
  pronounFormsOf,
  pronounSetOf,
} from "../../shared/persona/pronouns.ts";
import type { Filing, OutgoingLorebook, Remark, Row, Target } from "../codec.ts";
import { isFiledAlike } from "../common/filing.ts";
import type { KeptValue } from "../common/kept-values.ts";
import { lorebooksFate } from "./lorebooks.ts";
import { isUnreadable } from "./portrait.ts";

export interface Comparison {
  draft: PersonaDraft;
  back: Row;
  filing: Filing;
  remarks: Remark[];
  /** The lorebooks that went with it. */
  lorebooks?: OutgoingLorebook[];
  /** Prompt text that the source app sent along. */
  extras: PromptExtra[];
  /** The source's other values that the export does not hold. */
  leftBehind?: { app: string; values: KeptValue[] }[];
  /** The app's own stamp in `attribution.source`, which is not something that the user would lose. */
  stamp?: string;
  macros?: MacroTable;
  /** Absent for the original file. */
  target?: Target;
}

const FILING_LABELS: Record<keyof Filing, string> = { tags: "Tags", folder: "Folder" };
const KEPT: Fate = { reason: "kept" };
const NO_SLOT: Fate = { reason: "no-place" };

const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();
const holds = (whole: string, part: string): boolean =>
  whole.includes(part) || squeeze(whole).includes(squeeze(part));

function contentFate({ draft, back }: Comparison): Fate {
  const { content } = injectedParts(draft);
  if (back.draft.body.content.includes(content)) return KEPT;
  if (holds(back.draft.body.content, content)) return { reason: "respaced" };
  const arrived = injectedText(back.draft);
  return content.split(/\n\s*\n/).every((paragraph) => holds(arrived, paragraph.replace(/^(\w+:)\s*/, "$1 ")))
    ? { reason: "read-as-sections" }
    : { reason: "not-whole" };
}

function sectionFate({ draft, back }: Comparison, path: FieldPath, text: string, arrived: unknown): Fate {
  if (typeof arrived === "string" && squeeze(arrived) === squeeze(text)) return { reason: "no-blank-lines" };
  if (holds(back.draft.body.content, `${FIELD_LABELS[path]}: ${text}`)) return { reason: "folded" };
  return injectedParts(draft).sections ? NO_SLOT : { reason: "overridden" };
}

function portraitFate({ draft, back, target }: Comparison): Fate {
  const portraitSize = target?.picture?.size;
  if (!back.portrait) return NO_SLOT;
  if (portraitSize) return { reason: "fitted", ...portraitSize };
  return draft.crop ? { reason: "cropped" } : KEPT;
}

/** A form that follows from the others is held without being stored. */
function holdsPronouns(body: PersonaBody, set: PronounSet): boolean {
  const [stored, forms] = [body.identity?.pronounSet, pronounFormsOf(body)];
  return (
    stored !== undefined &&
    PRONOUN_FORMS.every((form) => !set[form] || [stored[form], forms[form]].includes(set[form]))
  );
}

/** Where a field has arrived in another's slot. */
function movedFate({ draft: { body }, back, target }: Comparison, path: FieldPath): Fate | undefined {
  const { brief, identity } = back.draft.body;
  const set = pronounSetOf(body);
  if (path === "brief" && identity?.tagline?.trim() === body.brief?.trim()) return { reason: "as-tagline" };
  if (path === "identity.tagline" && brief?.trim() === body.identity?.tagline?.trim())
    return { reason: "as-brief" };
  if (path === "identity.pronouns" && set && holdsPronouns(back.draft.body, set))
    return { reason: target?.pronounsNeedExtension ? "to-extension" : "as-pronoun-set" };
  if (path === "identity.pronounSet" && set && identity?.pronouns === formatPronounSet(set))
    return { reason: "as-pronouns" };
  return undefined;
}

function shown(path: FieldPath, value: unknown): string {
  if (path === "chatInjection.position")
    return ALL_STOPS.find(({ id }) => id === value)?.label ?? String(value);
  return typeof value === "object"
    ? Object.values(value ?? {})
        .map((item) => item.hex ?? item)
        .join(", ")
    : String(value);
}

function fateOf(comparison: Comparison, path: FieldPath): Fate {
  const value = getField(comparison.draft.body, path);
  const arrived = getField(comparison.back.draft.body, path);
  if (path === "media.portrait") return portraitFate(comparison);
  if (path === "knowledgeRefs")
    return lorebooksFate(comparison.draft, comparison.back, comparison.target, comparison.lorebooks);
  if (isEqual(value, arrived)) return KEPT;
  if (path === "content") return contentFate(comparison);
  if (path.startsWith("sections.")) return sectionFate(comparison, path, value as string, arrived);
  if (typeof value === "string" && value.trim() === arrived) return KEPT;
  const { draft, back } = comparison;
  if (path === "identity.pronounSet" && holdsPronouns(back.draft.body, value as PronounSet)) return KEPT;
  const detail = textParts(draft).find(
    ({ field }) => field === (path === "identity.pronounSet" ? "identity.pronouns" : path),
  );
  if (detail && holds(back.draft.body.content, joinParts([detail]))) return { reason: "folded" };
  const moved = movedFate(comparison, path);
  if (moved) return moved;
  return isFilled(arrived)
    ? { reason: "replaced", from: shown(path, value), to: shown(path, arrived) }
    : NO_SLOT;
}

function extraFate({ back }: Comparison, { text }: PromptExtra): Fate {
  if (back.extras?.some((extra) => extra.text === text)) return KEPT;
  if (holds(injectedText(back.draft), text)) return { reason: "appended" };
  return { reason: "unsent-text" };
}

function blockFate({ back, target }: Comparison, block: Block): Fate {
  const alike = back.draft.body.blocks?.filter(({ enabled }) => enabled === block.enabled) ?? [];
  if (alike.some(({ text }) => text === block.text)) return KEPT;
  const words = squeeze(block.text);
  if (alike.some(({ text }) => squeeze(text) === words)) return KEPT;
  if (!target && back.sharedSwitches?.[block.shared ?? ""] === block.enabled)
    return { reason: "unused", predicate: "is shared, so only its switch is in this file." };
  if (!block.enabled) return { reason: "switched-off" };
  return holds(injectedText(back.draft), block.text) ? { reason: "folded" } : { reason: "unsent-text" };
}

function otherPortraitsLeft({ draft, back }: Comparison): string[] {
  const others = portraitsOf(draft).filter(({ ref }) => ref !== draft.body.media?.portrait?.ref);
  const left = others.filter(({ label }) => !back.portraits?.some((held) => held.label === label));
  const labels = left.flatMap(({ label }) => label || []);
  const unlabelled = left.length - labels.length;
  return unlabelled ? [...labels, `${unlabelled === 1 ? "one" : unlabelled} with no label`] : labels;
}

/** One entry for everything that the persona holds, the kept included. */
export function compare(comparison: Comparison): Loss[] {
  const { draft, back, filing, remarks, extras, leftBehind, macros, stamp, target } = comparison;
  const entry = (field: string, label: string, fate: Fate): Loss =>
    lossOf(draft.body.name, field, label, fate);
  const filled = FIELD_PATHS.filter((path) => isFilled(getField(draft.body, path)));
  const losses = filled
    .filter((path) => path !== "attribution.source" || draft.body.attribution?.source !== stamp)
    .map((path) => entry(path, FIELD_LABELS[path], fateOf(comparison, path)));
  for (const [field, label] of Object.entries(FILING_LABELS) as [keyof Filing, string][]) {
    if (!isFilled(filing[field])) continue;
    losses.push(entry(field, label, isFiledAlike(filing[field], back.filing?.[field]) ? KEPT : NO_SLOT));
  }
  for (const block of draft.body.blocks ?? []) {
    if (isFilled(block.text)) losses.push(entry("blocks", blockTitle(block), blockFate(comparison, block)));
  }
  const names = otherPortraitsLeft(comparison);
  if (names.length)
    losses.push(entry("media.portraits", "Other portraits", { reason: "left-behind", names }));
  losses.push(...extras.map((extra) => entry("promptExtras", extra.label, extraFate(comparison, extra))));
  const literal = macros ? unknownMacros(injectedText(back.draft), macros) : [];
  if (literal.length) losses.push(entry("macros", "Macros", { reason: "literal-macros", names: literal }));
  const unused = target?.unused?.(back);
  if (unused) losses.push(entry("prompt", unused.label, { reason: "unused", predicate: unused.predicate }));
  for (const { app, values } of leftBehind?.filter(({ values }) => values.length) ?? []) {
    const names = values.map(({ key }) => lowerCase(key.slice(key.lastIndexOf(".") + 1)));
    losses.push(entry("original", `Other ${app} data`, { reason: "left-behind", names }));
  }
  const isOutdated = ({ field, kind }: Loss): boolean =>
    remarks.some((remark) => remark.field === field && (kind === "kept" || isUnreadable(remark)));
  return [
    ...losses.filter((loss) => !isOutdated(loss)),
    ...remarks.map(({ field, label, fate }) => entry(field, label, fate)),
  ];
}
