/** Compares a lorebook with what was read back from its export, entry by entry. */
import { isEqual, lowerCase, omit } from "es-toolkit";
import type { Fate } from "../../shared/lenses/fates.ts";
import {
  ENTRY_FIELDS,
  ENTRY_LABELS,
  type EntryField,
  type FullEntry,
  type KeptForApps,
  type LorebookEntry,
  titleOf,
  withDefaults,
} from "../../shared/lorebook/entry.ts";
import { type LorebookDraft, type LorebookSettings, SETTING_LABELS } from "../../shared/lorebook/lorebook.ts";
import { lorebookName } from "../../shared/lorebook/lorebook-name.ts";
import { withSlashedPatterns } from "../../shared/lorebook/patterns.ts";
import { valueInWords } from "../../shared/lorebook/setting-words.ts";
import type { Remark } from "../codec.ts";
import type { Dialect } from "../common/lorebook-dialect.ts";

/** Without the settings that do nothing in this entry, and with one spelling for the rest. */
function inEffect(given: LorebookEntry): Partial<FullEntry> {
  const entry = withSlashedPatterns(withDefaults(given));
  const trimmed = (keys: string[]): string[] => keys.flatMap((key) => key.trim() || []);
  const idle: EntryField[] = [
    "useProbability",
    ...(entry.secondaryKeys.length ? [] : (["logic", "selective"] as const)),
    ...(entry.position === "at-depth" ? [] : (["depth", "role"] as const)),
    ...(entry.position === "outlet" ? [] : (["outlet"] as const)),
    ...(entry.group ? [] : (["groupWeight", "groupOverride"] as const)),
    ...(entry.title.trim() ? [] : (["title"] as const)),
  ];
  const [keys, secondaryKeys] = [trimmed(entry.keys), trimmed(entry.secondaryKeys)];
  const probability = entry.useProbability ? entry.probability : 100;
  return omit({ ...entry, title: entry.title.trim(), keys, secondaryKeys, probability }, idle);
}

function keptBehind(kept: KeptForApps = {}, arrived: KeptForApps = {}): string[] {
  return Object.entries(kept).flatMap(([platform, values]) =>
    Object.keys(values)
      .filter((key) => !isEqual(values[key], arrived[platform]?.[key]))
      .map(lowerCase),
  );
}

const shown = (value: unknown, field: EntryField): string => valueInWords(value, field).slice(0, 60);

function entryRemarks(
  entry: LorebookEntry,
  back: LorebookEntry | undefined,
  dialect: Dialect,
  subject: string,
): Remark[] {
  const remark = (label: string, fate: Fate): Remark => ({ field: `entries.${entry.id}`, label, fate });
  if (!back) return [remark(`The entry ${subject}`, { reason: "no-place" })];
  const [ours, theirs, whole] = [inEffect(entry), inEffect(back), withDefaults(back)];
  const differing = ENTRY_FIELDS.filter(
    (field) => ours[field] !== undefined && !isEqual(ours[field], theirs[field] ?? whole[field]),
  );
  const changed = differing.filter((field) => field in dialect.entry.columns);
  const names = [
    ...differing
      .filter((field) => !changed.includes(field))
      .map((field) => ENTRY_LABELS[field].toLowerCase()),
    ...keptBehind(entry.kept, back.kept),
  ];
  const predicate = dialect.unused?.(whole);
  return [
    ...changed.map((field) =>
      remark(`${ENTRY_LABELS[field]} of ${subject}`, {
        reason: "replaced",
        from: shown(ours[field], field),
        to: shown(theirs[field] ?? whole[field], field),
      }),
    ),
    ...(names.length ? [remark(`Part of ${subject}`, { reason: "left-behind", names })] : []),
    ...(predicate && entry.enabled ? [remark(`The entry ${subject}`, { reason: "unused", predicate })] : []),
  ];
}

/** `back` has the draft's ids. Only what is not simply kept is listed. */
export function lorebookRemarks(draft: LorebookDraft, back: LorebookDraft, dialect: Dialect): Remark[] {
  const arrived = new Map(back.entries.map((entry) => [entry.id, entry]));
  const settings = (Object.keys(SETTING_LABELS) as (keyof LorebookSettings)[]).filter(
    (key) => draft.settings[key] !== undefined && draft.settings[key] !== back.settings[key],
  );
  const names = [
    ...(draft.description && draft.description !== back.description ? ["description"] : []),
    ...settings.map((key) => SETTING_LABELS[key].toLowerCase()),
    ...keptBehind(draft.kept, back.kept),
  ];
  const label = `Part of the lorebook “${lorebookName(draft)}”`;
  return [
    ...(names.length ? [{ field: "lorebook", label, fate: { reason: "left-behind", names } as const }] : []),
    ...draft.entries.flatMap((entry) =>
      entryRemarks(entry, arrived.get(entry.id), dialect, `“${titleOf(entry)}”`),
    ),
  ];
}
