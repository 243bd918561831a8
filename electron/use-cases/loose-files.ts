/** Work on persona files that never touches the library. */

import { z } from "zod";
import { previewPersona } from "../../codecs/preview/preview.ts";
import { asPortrait, type FoundPersona, type FoundPortrait, withPortrait } from "../../codecs/read/found.ts";
import { ORIGINAL } from "../../codecs/registry.ts";
import type { Exportable } from "../../codecs/write/outgoing.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import { assignments, withAssignments } from "../../shared/persona/assignments.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { asChosen, editThrough } from "../../shared/persona/variants.ts";
import { exportOptions } from "../../shared/reports/export-plan.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { asExported, exportContext } from "../export/export.ts";
import { readWithinLimit } from "../files/disk-folder.ts";
import { asExportables, blobsOf, inspectPaths, lorebooksOf } from "../import/loose-personas.ts";
import { looseLore } from "../lore/persona-lore.ts";
import { defineUseCase, type Workbench } from "./use-case.ts";

/** One of those that `inspectFiles` gave. */
const found = z.custom<FoundPersona>();

export const inspectFiles = defineUseCase(
  z.object({
    paths: z.array(z.string()),
    asPersona: z.boolean().default(false),
    textFiles: z.boolean().optional(),
  }),
  (_: Workbench, { paths, asPersona, textFiles }) => inspectPaths(paths, asPersona, textFiles),
);

function readPortrait(path: string): FoundPortrait {
  try {
    return asPortrait(readWithinLimit(path));
  } catch (cause) {
    throw new StudioError("bad-portrait", `${path}: ${messageOf(cause)}`, { cause });
  }
}

export const convertPersonas = defineUseCase(
  z.object({
    personas: z.array(found),
    target: z.string(),
    options: exportOptions,
    assignments,
    portraitPath: z.string().optional(),
  }),
  async ({ imaging }: Workbench, { personas, target, options, assignments, portraitPath }) => {
    const portrait = portraitPath === undefined ? undefined : readPortrait(portraitPath);
    const sharesFile = new Set(personas.map(({ source }) => source.bytes)).size < personas.length;
    if (target === ORIGINAL && sharesFile && (assignments.length || portrait)) {
      throw new StudioError("usage", "The file holds several personas. Say which to edit with --persona.");
    }
    const blobs = blobsOf(personas);
    if (portrait) blobs.set(portrait.hash, portrait.bytes);
    const edited = asExportables(personas).map((persona) => {
      const edit = (plain: PersonaDraft): PersonaDraft =>
        withAssignments(portrait ? withPortrait(plain, portrait) : plain, assignments);
      const isEdited = assignments.length > 0 || portrait;
      return isEdited ? { ...persona, draft: editThrough(persona.draft, options.variant, edit) } : persona;
    });
    const context = exportContext(
      imaging,
      async (hash) => blobs.get(hash) as Uint8Array,
      lorebooksOf(personas),
    );
    return asExported(await writePersonas(target, edited, options, context));
  },
);

export const previewFound = defineUseCase(
  exportOptions.pick({ variant: true, withDetails: true }).extend({
    persona: found,
    lens: z.string(),
    style: z.string().optional(),
    messages: z.array(z.string()).default([]),
  }),
  async (_: Workbench, { persona, lens, style, messages, ...choice }) => {
    const draft = asChosen(persona.draft, choice);
    const exportable = { ...(asExportables([persona])[0] as Exportable), draft };
    return {
      ...(await previewPersona(exportable, { lens, style, now: new Date() })),
      lore: looseLore(draft, persona.lorebooks, { lens, style, messages }),
    };
  },
);
