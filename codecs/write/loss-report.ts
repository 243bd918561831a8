/** Compares a persona with what was read back from its export, so that no writer has to remember to report. */
import { isEqual, lowerCase } from "es-toolkit";
import { inPlural, type Loss, type LossKind } from "../../shared/lenses/losses.ts";
import { type MacroTable, unknownMacros } from "../../shared/lenses/macros.ts";
import { ALL_STOPS } from "../../shared/lenses/platform-fields.ts";
import {
  FIELD_LABELS,
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
} from "../../shared/persona/body-fields.ts";
import { injectedParts, injectedText } from "../../shared/persona/injected-text.ts";
import type { PersonaDraft, PromptExtra } from "../../shared/persona/persona.ts";
import { formatPronounSet, pronounSetOf } from "../../shared/persona/pronouns.ts";
import type { Row, Target } from "../codec.ts";
import type { KeptValue } from "../common/kept-values.ts";

type Verdict = [LossKind, string];

export interface Comparison {
  draft: PersonaDraft;
  back: Row;
  /** Prompt text that the source app sent along. */
  extras: PromptExtra[];
  /** The source's other values that the export does not hold. */
  leftBehind?: { app: string; values: KeptValue[] };
  /** The app's own stamp in `attribution.source`, which is not something that the user would lose. */
  stamp?: string;
  macros?: MacroTable;
  /** Absent for the original file. */
  target?: Target;
}

const MOST_NAMED = 8;
const KEPT: Verdict = ["kept", "is kept."];
const NO_SLOT: Verdict = ["dropped", "has no place in this file."];

const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();
const holds = (whole: string, part: string): boolean => squeeze(whole).includes(squeeze(part));
const listed = (items: string[]): string => new Intl.ListFormat("en-GB").format(items);

function contentVerdict({ draft, back }: Comparison): Verdict {
  const { content } = injectedParts(draft);
  if (back.draft.body.content.startsWith(content)) return KEPT;
  if (holds(back.draft.body.content, content)) return ["changed", "arrives with different spacing."];
  const arrived = injectedText(back.draft);
  return content.split(/\n\s*\n/).every((paragraph) => holds(arrived, paragraph.replace(/^(\w+:)\s*/, "$1 ")))
    ? ["moved", "has labelled paragraphs that the app reads as sections."]
    : ["dropped", "does not arrive whole."];
}

function sectionVerdict(
  { draft, back }: Comparison,
  path: FieldPath,
  text: string,
  arrived: unknown,
): Verdict {
  if (typeof arrived === "string" && squeeze(arrived) === squeeze(text))
    return ["changed", "arrives without blank lines."];
  if (holds(back.draft.body.content, `${FIELD_LABELS[path]}: ${text}`))
    return ["folded", "is folded into the text."];
  return injectedParts(draft).sections
    ? NO_SLOT
    : ["dropped", "is not sent, because the text overrides the sections."];
}

function booksVerdict({ draft, back, target }: Comparison, refs: string[]): Verdict {
  const arrived = back.draft.body.knowledgeRefs ?? [];
  const isStored = refs.some((ref) => draft.lorebookRefs?.[ref]?.lorebook);
  if (!target && back.book) return KEPT;
  if (!arrived.length) return ["dropped", "are not linked: the references mean nothing to this app."];
  if (arrived.length < refs.length)
    return ["changed", `are narrowed to “${arrived[0]}”, as the app links only one.`];
  if (!isStored && target?.carriesBooks)
    return ["changed", `are linked by name only: the entries of “${arrived[0]}” were never imported.`];
  return isStored && !back.book
    ? ["changed", "are linked by name; their entries are not in this file."]
    : KEPT;
}

function portraitVerdict({ draft, back, target }: Comparison): Verdict {
  const portraitSize = target?.picture?.size;
  if (!back.portrait) return NO_SLOT;
  if (portraitSize) return ["changed", `is fitted to ${portraitSize.width} × ${portraitSize.height}.`];
  return draft.crop ? ["changed", "is cropped as you set it."] : KEPT;
}

/** Where a field has arrived in another's slot. */
function movedVerdict({ draft: { body }, back }: Comparison, path: FieldPath): Verdict | undefined {
  const { brief, identity } = back.draft.body;
  const set = pronounSetOf(body);
  if (path === "brief" && identity?.tagline?.trim() === body.brief?.trim())
    return ["moved", "stands in for the tagline."];
  if (path === "identity.tagline" && brief?.trim() === body.identity?.tagline?.trim())
    return ["moved", "stands in for the brief."];
  if (path === "identity.pronouns" && set && isEqual(identity?.pronounSet, set))
    return ["moved", "travel as the pronoun set."];
  if (path === "identity.pronounSet" && set && identity?.pronouns === formatPronounSet(set))
    return ["moved", "travels as plain pronouns."];
  return undefined;
}

const PLURAL_FIELDS: readonly string[] = ["traits", "identity.pronouns", "knowledgeRefs", "sections.quirks"];

function shown(path: FieldPath, value: unknown): string {
  if (path === "chatInjection.position")
    return ALL_STOPS.find(({ id }) => id === value)?.label ?? String(value);
  return typeof value === "object"
    ? Object.values(value ?? {})
        .map((item) => item.hex ?? item)
        .join(", ")
    : String(value);
}

function verdictFor(comparison: Comparison, path: FieldPath): Verdict {
  const value = getField(comparison.draft.body, path);
  const arrived = getField(comparison.back.draft.body, path);
  if (path === "media.portrait") return portraitVerdict(comparison);
  if (path === "knowledgeRefs") return booksVerdict(comparison, value as string[]);
  if (isEqual(value, arrived)) return KEPT;
  if (path === "content") return contentVerdict(comparison);
  if (path.startsWith("sections.")) return sectionVerdict(comparison, path, value as string, arrived);
  if (typeof value === "string" && value.trim() === arrived) return KEPT;
  const moved = movedVerdict(comparison, path);
  if (moved) return moved;
  return isFilled(arrived)
    ? ["changed", `changes from “${shown(path, value)}” to “${shown(path, arrived)}”.`]
    : NO_SLOT;
}

function extraVerdict({ back }: Comparison, { text }: PromptExtra): Verdict {
  if (back.extras?.some((extra) => extra.text === text)) return KEPT;
  if (holds(injectedText(back.draft), text)) return ["folded", "is added to the text."];
  return ["dropped", "is prompt text that stays behind."];
}

/** One entry for everything that the persona holds, the kept included. */
export function compare(comparison: Comparison): Loss[] {
  const { draft, back, extras, leftBehind, macros, stamp, target } = comparison;
  const entry = (field: string, label: string, [kind, predicate]: Verdict): Loss => ({
    persona: draft.body.name,
    field,
    label,
    kind,
    message: `${label} ${PLURAL_FIELDS.includes(field) ? inPlural(predicate) : predicate}`,
  });
  const filled = FIELD_PATHS.filter((path) => isFilled(getField(draft.body, path)));
  const losses = filled
    .filter((path) => path !== "attribution.source" || draft.body.attribution?.source !== stamp)
    .map((path) => entry(path, FIELD_LABELS[path], verdictFor(comparison, path)));
  losses.push(...extras.map((extra) => entry("promptExtras", extra.label, extraVerdict(comparison, extra))));
  const literal = macros ? unknownMacros(injectedText(back.draft), macros) : [];
  if (literal.length)
    losses.push(
      entry("macros", "Macros", ["changed", `that this app will send as typed: ${listed(literal)}.`]),
    );
  const unused = target?.unused?.(back);
  if (unused) losses.push(entry("prompt", unused.label, ["changed", unused.predicate]));
  if (leftBehind?.values.length) {
    const names = leftBehind.values.map(({ key }) => lowerCase(key.slice(key.lastIndexOf(".") + 1)));
    const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
    const predicate = `stays behind: ${listed([...names.slice(0, MOST_NAMED), ...more])}.`;
    losses.push(entry("original", `Other ${leftBehind.app} data`, ["dropped", predicate]));
  }
  return losses;
}
