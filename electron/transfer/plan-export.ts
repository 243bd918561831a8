import type { Target } from "../../codecs/codec.ts";
import { dryRun } from "../../codecs/dry-run.ts";
import { type Exportable, type ExportOptions, offersFor } from "../../codecs/outgoing.ts";
import { ORIGINAL, platformOf, TARGETS, targetFor } from "../../codecs/registry.ts";
import { writePersonas } from "../../codecs/write.ts";
import type { ExportOffers, ExportPlan, TargetChoice } from "../../shared/export-plan.ts";

export function targetChoices(personas: Exportable[]): TargetChoice[] {
  const choices = TARGETS.map((target) => ({
    id: target.id,
    label: target.label,
    summary: target.summary,
    group: platformOf(target).label,
  }));
  const names = new Set(personas.flatMap(({ source }) => source?.file.file.name ?? []));
  const summary = `${names.size > 1 ? "The files you imported" : [...names][0]}, with your edits and nothing else changed.`;
  return names.size
    ? [...choices, { id: ORIGINAL, label: "Original file", summary, group: "As it came" }]
    : choices;
}

export function stepsFor(target: string): string[] {
  return target === ORIGINAL
    ? ["Import it in the app that it came from, as you would any of its own exports."]
    : targetFor(target).steps;
}

export function offersAmong(personas: Exportable[], target: Target): ExportOffers {
  const offers = personas.map((persona) => offersFor(persona, target));
  return {
    appendExtras: offers.some((offer) => offer.appendExtras),
    spellOutPronouns: offers.some((offer) => offer.spellOutPronouns),
  };
}

function cautionsForOriginal(personas: Exportable[]): string[] {
  const sources = personas.flatMap(({ source }) => source ?? []);
  return [...new Set(sources.map(({ file }) => file))].flatMap((file) => {
    const others =
      file.rows.length - new Set(sources.filter((source) => source.file === file).map(({ key }) => key)).size;
    return others
      ? `${file.file.name} also holds ${others} other persona${others > 1 ? "s" : ""}, as they were imported.`
      : [];
  });
}

export async function planExport(
  personas: Exportable[],
  target: string,
  options: ExportOptions,
): Promise<ExportPlan> {
  const { files, report, refused } = await writePersonas(target, personas, options, dryRun(new Date()));
  const isOriginal = target === ORIGINAL;
  return {
    fileNames: files.map(({ name }) => name),
    report,
    refused,
    offers: isOriginal
      ? { appendExtras: false, spellOutPronouns: false }
      : offersAmong(personas, targetFor(target)),
    cautions: isOriginal ? cautionsForOriginal(personas) : [],
  };
}
