/** Split, and find and replace. */
import { z } from "zod";
import { writingCalls } from "../../shared/ipc/writing.ts";
import { type PersonaDraft, personaId } from "../../shared/persona/persona.ts";
import { editThrough, resolve } from "../../shared/persona/variants.ts";
import { splitIntoSections } from "../../shared/writing/split-sections.ts";
import { changeTexts, findInLibrary, replaceInLibrary } from "../library/replace-text.ts";
import { defineUseCase } from "./use-case.ts";

/** Gives the persona as the split leaves it, or would. */
export const splitPersona = defineUseCase(
  z.object({ id: personaId, variant: z.string().optional(), apply: z.boolean().default(false) }),
  async ({ library }, { id, variant, apply }): Promise<PersonaDraft> => {
    const split = (draft: PersonaDraft): PersonaDraft => editThrough(draft, variant, splitIntoSections);
    if (apply) await library.edit(id, split);
    const persona = await library.get(id);
    return resolve(apply ? persona : split(persona), variant);
  },
);

export const findText = defineUseCase(writingCalls["text.find"].input, ({ library }, { ids, ...query }) =>
  findInLibrary(library, query, ids),
);

export const replaceText = defineUseCase(
  writingCalls["text.replace"].input,
  ({ library }, { ids, hits, replacement, ...query }) =>
    replaceInLibrary(library, query, { ids, hits, replacement }),
);

export const replayChanges = defineUseCase(writingCalls["text.change"].input, ({ library }, { changes }) =>
  changeTexts(library, changes),
);
