import { addBlock, addSharedBlock, changeBlock, removeBlock, switchBlock } from "../../use-cases/blocks.ts";
import { resolveId } from "../../use-cases/personas.ts";
import type { Studio } from "../../use-cases/use-case.ts";
import {
  addVariant,
  combineAsVariants,
  removeVariant,
  renameVariant,
  resetVariant,
  splitVariant,
} from "../../use-cases/variants.ts";
import { type ShowFlags, showing } from "./actions.ts";

export function changing(
  typed: string,
  flags: ShowFlags,
  change: (studio: Studio, id: string) => Promise<void>,
): Promise<void> {
  return showing(flags, async (studio) => {
    const id = await resolveId(studio, typed);
    await change(studio, id);
    return id;
  });
}

export function add(
  typed: string,
  label: string,
  text: string,
  flags: ShowFlags & { off?: boolean; group?: string; oneOf?: boolean },
): Promise<void> {
  return changing(typed, flags, (studio, id) =>
    addBlock(studio, { ...flags, id, label, text, enabled: !flags.off }),
  );
}

export function switchTo(enabled: boolean, typed: string, block: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) =>
    switchBlock(studio, { id, variant: flags.variant, block, enabled }),
  );
}

export function change(
  typed: string,
  block: string,
  flags: ShowFlags & Omit<Parameters<typeof changeBlock>[1], "id" | "block">,
): Promise<void> {
  return changing(typed, flags, (studio, id) => changeBlock(studio, { ...flags, id, block }));
}

export function remove(typed: string, block: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) => removeBlock(studio, { id, block }));
}

export function addShared(typed: string, block: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) =>
    addSharedBlock(studio, { id, block, variant: flags.variant }),
  );
}

export function rename(typed: string, variant: string, name: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) => renameVariant(studio, { id, variant, name }));
}

export function reset(typed: string, variant: string, fields: string[], flags: ShowFlags): Promise<void> {
  return changing(typed, { ...flags, variant }, (studio, id) =>
    resetVariant(studio, { id, variant, fields }),
  );
}

export function discard(typed: string, variant: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) => removeVariant(studio, { id, variant }));
}

export function create(typed: string, name: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, (studio, id) => addVariant(studio, { id, name }));
}

export function adopt(typed: string, other: string, name: string, flags: ShowFlags): Promise<void> {
  return changing(typed, flags, async (studio, id) =>
    combineAsVariants(studio, { id, others: [{ id: await resolveId(studio, other), name }] }),
  );
}

export function split(typed: string, variant: string, flags: ShowFlags): Promise<void> {
  return showing(flags, async (studio) =>
    splitVariant(studio, { id: await resolveId(studio, typed), variant }),
  );
}
