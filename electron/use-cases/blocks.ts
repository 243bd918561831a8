/** The window edits blocks in its draft; these serve the other doors. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { withBlockInGroup, withOrder } from "../../shared/persona/block-runs.ts";
import {
  findBlock,
  withBlockAdded,
  withBlockChanged,
  withOneOf,
  withoutBlock,
} from "../../shared/persona/blocks.ts";
import { findNamed, isSameName } from "../../shared/persona/named.ts";
import { type PersonaBody, personaId } from "../../shared/persona/persona.ts";
import { editThrough } from "../../shared/persona/variants.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { sharedBlocks } from "../library/shared-blocks.ts";
import { defineUseCase } from "./use-case.ts";

const inVariant = z.object({
  id: personaId,
  variant: z.string().optional().describe("A variant's name or id"),
});
const named = z.string().describe("The block's label or id");
const oneOf = z.boolean().optional().describe("Only one block of its group is on at a time");

function editBody(
  library: Library,
  { id, variant }: z.infer<typeof inVariant>,
  change: (body: PersonaBody) => PersonaBody,
): Promise<void> {
  return library.edit(id, (draft) =>
    editThrough(draft, variant, (plain) => ({ ...plain, body: change(plain.body) })),
  );
}

/** Commands name a block by its label, so it needs one of its own. `id` is the block being relabelled. */
function checkedLabel({ blocks = [] }: PersonaBody, label: string, id?: string): string {
  if (!label.trim()) throw new StudioError("invalid-input", "A block needs a label.");
  if (blocks.some((block) => block.id !== id && isSameName(block.label, label)))
    throw new StudioError("exists", `There is a block “${label.trim()}” already.`);
  return label.trim();
}

/** A group that is typed in other letters is still that group. Empty text means none. */
function groupNamed({ blocks = [] }: PersonaBody, typed: string): string | undefined {
  return blocks.find(({ group }) => group && isSameName(group, typed))?.group ?? (typed.trim() || undefined);
}

function withRule(body: PersonaBody, id: string, isOneOf: boolean | undefined): PersonaBody {
  const { group } = findBlock(body, id);
  if (isOneOf && !group) throw new StudioError("usage", "“One of” needs a group.");
  return group && isOneOf !== undefined ? withOneOf(body, group, isOneOf) : body;
}

function withBlockAt(body: PersonaBody, id: string, position: number): PersonaBody {
  const others = (body.blocks ?? []).map((block) => block.id).filter((each) => each !== id);
  if (position < 1 || position > others.length + 1)
    throw new StudioError("invalid-input", `The position is a number from 1 to ${others.length + 1}.`);
  return withOrder(body, others.toSpliced(position - 1, 0, id));
}

export const addBlock = defineUseCase(
  inVariant.extend({
    label: z.string(),
    text: z.string(),
    enabled: z.boolean().default(true),
    group: z.string().optional(),
    oneOf,
  }),
  ({ library }, { label, text, enabled, group = "", oneOf, ...where }) =>
    editBody(library, where, (body) => {
      const id = randomUUID();
      const added = withBlockAdded(body, { id, label: checkedLabel(body, label), text, enabled: false });
      const grouped = withRule(withBlockInGroup(added, id, groupNamed(body, group)), id, oneOf || undefined);
      return withBlockChanged(grouped, id, { enabled });
    }),
);

export const switchBlock = defineUseCase(
  inVariant.extend({ block: named, enabled: z.boolean() }),
  ({ library }, { block, enabled, ...where }) =>
    editBody(library, where, (body) => withBlockChanged(body, findBlock(body, block).id, { enabled })),
);

export const changeBlock = defineUseCase(
  z.object({
    id: personaId,
    block: named,
    label: z.string().optional(),
    text: z.string().optional(),
    group: z.string().optional().describe("Empty text takes it out of its group"),
    oneOf,
    position: z.int().optional().describe("Its place among the blocks, from 1"),
    shared: z.boolean().optional().describe("Whether other personas can have it too"),
  }),
  ({ library }, { id: persona, block, label, text, group, oneOf, position, shared }) =>
    editBody(library, { id: persona }, (before) => {
      const { id, shared: sharedAs = randomUUID() } = findBlock(before, block);
      let body = withBlockChanged(before, id, {
        ...(label !== undefined && { label: checkedLabel(before, label, id) }),
        ...(text !== undefined && { text }),
        ...(shared !== undefined && { shared: shared ? sharedAs : undefined }),
      });
      if (group !== undefined) body = withBlockInGroup(body, id, groupNamed(body, group));
      if (position !== undefined) body = withBlockAt(body, id, position);
      return withRule(body, id, oneOf);
    }),
);

export const removeBlock = defineUseCase(
  z.object({ id: personaId, block: named }),
  ({ library }, { id, block }) =>
    editBody(library, { id }, (body) => withoutBlock(body, findBlock(body, block).id)),
);

export const listSharedBlocks = defineUseCase(z.void(), ({ library }) => sharedBlocks(library));

export const addSharedBlock = defineUseCase(
  inVariant.extend({ block: z.string().describe("The shared block's label, or its `shared` id") }),
  async ({ library }, { block, ...where }) => {
    const all = (await sharedBlocks(library)).map((each) => ({ ...each, id: each.shared }));
    if (!all.length) throw new StudioError("not-found", "No persona shares a block.");
    const { shared, label, text } = findNamed(all, (each) => each.label, block, "shared block");
    await editBody(library, where, (body) => {
      if (body.blocks?.some((own) => own.shared === shared))
        throw new StudioError("exists", `This persona has “${label}” already.`);
      return withBlockAdded(body, { id: randomUUID(), label, text, enabled: true, shared });
    });
  },
);
