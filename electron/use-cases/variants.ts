/** Blocks and variants. The window edits them in its draft; these serve the other doors, and what spans personas. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { variantCalls } from "../../shared/ipc/variants.ts";
import { findBlock, withBlockAdded, withBlockChanged } from "../../shared/persona/blocks.ts";
import { isSameName } from "../../shared/persona/named.ts";
import { type PersonaBody, personaId } from "../../shared/persona/persona.ts";
import { editThrough, withVariantAdded } from "../../shared/persona/variants.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { combinePersonas, splitOff } from "../library/combine-personas.ts";
import type { Library } from "../library/library.ts";
import { sharedBlocks } from "../library/shared-blocks.ts";
import { defineUseCase } from "./use-case.ts";

const inVariant = z.object({
  id: personaId,
  variant: z.string().optional().describe("A variant's name or id"),
});

function editBody(
  library: Library,
  { id, variant }: z.infer<typeof inVariant>,
  change: (body: PersonaBody) => PersonaBody,
): Promise<void> {
  return library.edit(id, (draft) =>
    editThrough(draft, variant, (plain) => ({ ...plain, body: change(plain.body) })),
  );
}

export const addBlock = defineUseCase(
  inVariant.extend({
    label: z.string().trim().min(1),
    text: z.string(),
    enabled: z.boolean().default(true),
    group: z.string().trim().min(1).optional(),
    oneOf: z.boolean().optional().describe("Only one block of its group is on at a time"),
  }),
  ({ library }, { label, text, enabled, group, oneOf, ...where }) =>
    editBody(library, where, (body) => {
      if (body.blocks?.some((block) => isSameName(block.label, label)))
        throw new StudioError("exists", `There is a block “${label}” already.`);
      if (oneOf && !group) throw new StudioError("usage", "“One of” needs a group.");
      const oneOfGroups =
        group && oneOf ? [...new Set([...(body.oneOfGroups ?? []), group])] : body.oneOfGroups;
      return withBlockAdded(
        { ...body, oneOfGroups },
        { id: randomUUID(), label, text, enabled, ...(group && { group }) },
      );
    }),
);

export const switchBlock = defineUseCase(
  inVariant.extend({ block: z.string().describe("The block's label or id"), enabled: z.boolean() }),
  ({ library }, { block, enabled, ...where }) =>
    editBody(library, where, (body) => withBlockChanged(body, findBlock(body, block).id, { enabled })),
);

export const addVariant = defineUseCase(
  z.object({ id: personaId, name: z.string() }),
  ({ library }, { id, name }) => library.edit(id, (draft) => withVariantAdded(draft, randomUUID(), name)),
);

export const listSharedBlocks = defineUseCase(z.void(), ({ library }) => sharedBlocks(library));

export const combineAsVariants = defineUseCase(
  variantCalls["variants.combine"].input,
  ({ library }, { id, others }) => combinePersonas(library, id, others),
);

export const splitVariant = defineUseCase(
  variantCalls["variants.split"].input,
  ({ library }, { id, variant }) => splitOff(library, id, variant),
);
