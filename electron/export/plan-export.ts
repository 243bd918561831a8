import { attempt, compact } from "es-toolkit";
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
import { LENSES, lensFor, PASTE_LENS } from "../../shared/lenses/platform-fields.ts";
import type {
  Destination,
  ExportOffers,
  ExportPlan,
  PersonaTargetChoice,
} from "../../shared/reports/export-plan.ts";
import { NO_OFFERS } from "../../shared/reports/export-plan.ts";
import { FRIEND_FILES, isSheet } from "../../shared/reports/friend-files.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { fileTargetOf, writeAny } from "./friend-files.ts";

function destinationOf({ id }: Target): Destination {
  if (id === PASTE_LENS.target) return "paste";
  return id === lensFor("full").target ? "friend" : "app";
}

export function targetChoices(personas: Exportable[]): PersonaTargetChoice[] {
  const choices = [
    ...FRIEND_FILES,
    ...TARGETS.map((target) => ({
      destination: destinationOf(target),
      isBest: LENSES.some((lens) => lens.target === target.id),
      id: target.id,
      label: target.label,
      summary: target.summary,
      group: platformOf(target).label,
      holdsVariants: target.holdsVariants,
    })),
  ];
  const names = new Set(personas.flatMap(({ source }) => source?.file.file.name ?? []));
  const summary = compact([
    `${names.size > 1 ? "The files you imported" : [...names][0]}, with your edits and nothing else changed.`,
    personas.some(({ variantSources = {} }) => Object.keys(variantSources).length) &&
      "A variant whose own copy has come back from an app gets that app's file.",
  ]).join(" ");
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
  if (isSheet(id))
    return ["Post it or send it. For a friend who wants to import the persona, export a card."];
  const { steps, lorebookSlot } = targetFor(fileTargetOf(id));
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
  { unlettered }: Imaging,
): Promise<ExportPlan> {
  const { files, report, refused, cautions } = await writeAny(
    target,
    personas,
    options,
    dryRun(new Date(), portraitInfo, lorebook),
    { unlettered },
  );
  const written = target === ORIGINAL || isSheet(target) ? undefined : targetFor(fileTargetOf(target));
  return {
    fileNames: files.map(({ name }) => name),
    report,
    refused,
    offers: written ? offersAmong(personas, written) : NO_OFFERS,
    lorebooks: written && lorebookOffer(personas, written, options),
    cautions,
  };
}
