import { z } from "zod";
import { keptValues } from "../../codecs/common/kept-values.ts";
import { previewPersona } from "../../codecs/preview/preview.ts";
import { platformOf } from "../../codecs/registry.ts";
import { extrasOf, rowIn } from "../../codecs/write/outgoing.ts";
import { transferCalls } from "../../shared/ipc/transfer.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { exportOptions } from "../../shared/reports/export-plan.ts";
import { exportPersonas, loadExportable, loadExportables, portraitInfoIn } from "../export/export.ts";
import { loadExportableLorebook } from "../export/export-lorebook.ts";
import { planExport, targetChoices } from "../export/plan-export.ts";
import { shownFile } from "../export/show-file.ts";
import { defineUseCase } from "./use-case.ts";

export type { Exported } from "../export/export.ts";

const request = z.object({ ids: z.array(personaId), target: z.string(), options: exportOptions.default({}) });

export const exportTargets = defineUseCase(
  transferCalls["export.targets"].input,
  async ({ library }, { ids }) => {
    const personas = await loadExportables(library, ids);
    return {
      names: personas.map(({ draft }) => draft.body.name),
      targets: targetChoices(personas),
      variants: personas.flatMap(({ draft }) => draft.variants ?? []).map(({ id, name }) => ({ id, name })),
    };
  },
);

/** What an export would write and lose, without the slow work on pictures. */
export const tryExport = defineUseCase(request, async ({ library, imaging }, { ids, target, options }) =>
  planExport(
    await loadExportables(library, ids),
    target,
    options,
    {
      portraitInfo: portraitInfoIn(library),
      lorebook: (id) => loadExportableLorebook(library, id),
    },
    imaging,
  ),
);

/** Gives the files' bytes. Where they go is the door's affair. */
export const exportFiles = defineUseCase(request, (studio, { ids, target, options }) =>
  exportPersonas(studio, ids, target, options),
);

export const showExport = defineUseCase(
  transferCalls["export.show"].input,
  async (studio, { id, target, options }) =>
    (await exportPersonas(studio, [id], target, options)).files.map(shownFile),
);

export const previewDraft = defineUseCase(
  transferCalls["preview.build"].input,
  async ({ library }, { id, draft, variant, lens, style }) => {
    const persona = await loadExportable(library, id);
    const own = variant && { ...persona.variantSources?.[variant], variant: { id: variant, name: "" } };
    return previewPersona(
      { ...persona, ...own, draft },
      { lens, style, now: new Date(), portraitInfo: portraitInfoIn(library) },
    );
  },
);

export const keptForSource = defineUseCase(
  transferCalls["source.kept"].input,
  async ({ library }, { id }) => {
    const persona = await loadExportable(library, id);
    if (!persona.source) return null;
    const { codec, file } = persona.source.file;
    const values = keptValues(codec, rowIn(persona.source));
    return { app: platformOf(codec).label, fileName: file.name, promptExtras: extrasOf(persona), values };
  },
);
