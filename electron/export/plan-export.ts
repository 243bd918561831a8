import { attempt } from "es-toolkit";
import type { Target } from "../../codecs/codec.ts";
import { ORIGINAL, platformOf, TARGETS, targetFor } from "../../codecs/registry.ts";
import { dryRun } from "../../codecs/write/dry-run.ts";
import { storedPlaces } from "../../codecs/write/lorebooks.ts";
import {
  type Exportable,
  type ExportContext,
  type ExportOptions,
  offersFor,
} from "../../codecs/write/outgoing.ts";
import { copiesOf } from "../../codecs/write/variants.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import { LENSES, lensFor, PASTE_LENS } from "../../shared/lenses/platform-fields.ts";
import type {
  Destination,
  ExportOffers,
  ExportPlan,
  PersonaTargetChoice,
} from "../../shared/reports/export-plan.ts";
import { NO_OFFERS } from "../../shared/reports/export-plan.ts";

function destinationOf({ id }: Target): Destination {
  if (id === PASTE_LENS.target) return "paste";
  return id === lensFor("full").target ? "friend" : "app";
}

export function targetChoices(personas: Exportable[]): PersonaTargetChoice[] {
  const choices = TARGETS.map((target) => ({
    destination: destinationOf(target),
    isBest: LENSES.some((lens) => lens.target === target.id),
    id: target.id,
    label: target.label,
    summary: target.summary,
    group: platformOf(target).label,
    holdsVariants: target.holdsVariants,
  }));
  const names = new Set(personas.flatMap(({ source }) => source?.file.file.name ?? []));
  const summary = `${names.size > 1 ? "The files you imported" : [...names][0]}, with your edits and nothing else changed.`;
  const holdsVariants = personas.every(({ source }) =>
    TARGETS.some((target) => target.holdsVariants && target.sameAs?.format === source?.file.codec.id),
  );
  return names.size
    ? [
        ...choices,
        {
          id: ORIGINAL,
          label: "Original file",
          summary,
          group: "As it came",
          holdsVariants,
          destination: "app",
          isBest: true,
        },
      ]
    : choices;
}

export function stepsFor(id: string, isWithLorebooks: boolean): string[] {
  if (id === ORIGINAL)
    return ["Import it in the app that it came from, as you would any of its own exports."];
  const { steps, lorebookSlot } = targetFor(id);
  return [...steps, ...((isWithLorebooks && lorebookSlot?.steps) || [])];
}

function lorebookOffer(
  personas: Exportable[],
  target: Target,
  options: ExportOptions,
): ExportPlan["lorebooks"] {
  const copies = personas.flatMap((persona) => attempt(() => copiesOf(persona, target, options))[1] ?? []);
  const count = new Set(copies.flatMap(({ draft }) => [...storedPlaces(draft).keys()])).size;
  const isTaken = options.withLorebooks ?? target.carriesLorebooks ?? false;
  return count && target.lorebookSlot ? { count, isTaken } : undefined;
}

export function offersAmong(personas: Exportable[], target: Target): ExportOffers {
  const offers = personas.map((persona) => offersFor(persona, target));
  return {
    appendExtras: offers.some((offer) => offer.appendExtras),
    spellOutPronouns: offers.some((offer) => offer.spellOutPronouns),
  };
}

export async function planExport(
  personas: Exportable[],
  target: string,
  options: ExportOptions,
  { portraitInfo, lorebook }: Pick<ExportContext, "portraitInfo" | "lorebook">,
): Promise<ExportPlan> {
  const { files, report, refused, cautions } = await writePersonas(
    target,
    personas,
    options,
    dryRun(new Date(), portraitInfo, lorebook),
  );
  return {
    fileNames: files.map(({ name }) => name),
    report,
    refused,
    offers: target === ORIGINAL ? NO_OFFERS : offersAmong(personas, targetFor(target)),
    lorebooks: target === ORIGINAL ? undefined : lorebookOffer(personas, targetFor(target), options),
    cautions,
  };
}
