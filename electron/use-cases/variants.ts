/** The window edits variants in its draft; these serve the other doors, and what spans personas. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { variantCalls } from "../../shared/ipc/variants.ts";
import { findBlock } from "../../shared/persona/blocks.ts";
import { FIELD_PATHS } from "../../shared/persona/body-fields.ts";
import { type PersonaDraft, personaId, type Variant } from "../../shared/persona/persona.ts";
import {
  findVariant,
  nameProblem,
  withoutOverride,
  withoutSwitch,
  withoutVariant,
  withVariantAdded,
  withVariantChanged,
} from "../../shared/persona/variants.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { combinePersonas, splitOff } from "../library/combine-personas.ts";
import { defineUseCase } from "./use-case.ts";

const ofVariant = z.object({ id: personaId, variant: z.string().describe("A variant's name or id") });

export const addVariant = defineUseCase(
  z.object({ id: personaId, name: z.string() }),
  ({ library }, { id, name }) => library.edit(id, (draft) => withVariantAdded(draft, randomUUID(), name)),
);

export const renameVariant = defineUseCase(
  ofVariant.extend({ name: z.string() }),
  ({ library }, { id, variant, name }) =>
    library.edit(id, (draft) => {
      const own = findVariant(draft, variant).id;
      const problem = nameProblem(draft, name, own);
      if (problem) throw new StudioError("invalid-input", problem);
      return withVariantChanged(draft, own, (old) => ({ ...old, name: name.trim() }));
    }),
);

export const removeVariant = defineUseCase(ofVariant, ({ library }, { id, variant }) =>
  library.edit(id, (draft) => withoutVariant(draft, findVariant(draft, variant).id)),
);

function withFieldReset({ body }: PersonaDraft, variant: Variant, typed: string): Variant {
  const block = /^blocks\.(.+)$/is.exec(typed)?.[1];
  if (block) return withoutSwitch(variant, findBlock(body, block).id);
  const path = FIELD_PATHS.find((known) => known.toLowerCase() === typed.trim().toLowerCase());
  if (!path)
    throw new StudioError(
      "usage",
      `There is no field “${typed}”. The fields are ${FIELD_PATHS.join(", ")} and blocks.LABEL.`,
    );
  // The typed pronouns and their forms are one value.
  const pronouns = ["identity.pronouns", "identity.pronounSet"] as const;
  return (pronouns.some((each) => each === path) ? [...pronouns] : [path]).reduce(withoutOverride, variant);
}

export const resetVariant = defineUseCase(
  ofVariant.extend({
    fields: z.array(z.string()).min(1).describe("Such as `content`, or `blocks.LABEL` for a block's switch"),
  }),
  ({ library }, { id, variant, fields }) =>
    library.edit(id, (draft) =>
      withVariantChanged(draft, findVariant(draft, variant).id, (old) =>
        fields.reduce((each, field) => withFieldReset(draft, each, field), old),
      ),
    ),
);

export const combineAsVariants = defineUseCase(
  variantCalls["variants.combine"].input,
  ({ library }, { id, others }) => combinePersonas(library, id, others),
);

export const splitVariant = defineUseCase(
  variantCalls["variants.split"].input,
  async ({ library }, { id, variant }) => {
    const { giveOwnBoard } = await import("../board/own-board.ts");
    const made = await splitOff(library, id, variant);
    await giveOwnBoard(library, made, id);
    return made;
  },
);
