/** Text that can be switched on and off. Every function gives a new body. */
import { omit } from "es-toolkit";
import { findNamed } from "./named.ts";
import type { Block, PersonaBody } from "./persona.ts";

export const blockField = (id: string): string => `blocks.${id}`;
export const blockTitle = ({ label }: Block): string =>
  label.trim() ? `Block “${label.trim()}”` : "A block";

export function findBlock({ blocks = [] }: PersonaBody, typed: string): Block {
  return findNamed(blocks, ({ label }) => label, typed, "block");
}

function isRival(body: PersonaBody, one: Block, other: Block): boolean {
  return (
    one.id !== other.id && one.group === other.group && (body.oneOfGroups?.includes(one.group ?? "") ?? false)
  );
}

/**
 * Sets the list. Where a "one of" group would have two on, the one that was just switched on or moved in stays
 * on. A group that has no blocks is forgotten.
 */
export function withBlocks(body: PersonaBody, blocks: Block[]): PersonaBody {
  const wasOn = ({ id, group }: Block): boolean =>
    body.blocks?.some((old) => old.id === id && old.enabled && old.group === group) ?? false;
  const on = body.oneOfGroups?.length ? blocks.filter(({ enabled }) => enabled) : [];
  const byRank = [...on.filter((block) => !wasOn(block)), ...on.filter(wasOn)];
  const losers = byRank.filter((block, rank) =>
    byRank.slice(0, rank).some((other) => isRival(body, block, other)),
  );
  const oneOfGroups = body.oneOfGroups?.filter((name) => blocks.some(({ group }) => group === name));
  return {
    ...omit(body, ["blocks", "oneOfGroups"]),
    ...(blocks.length && {
      blocks: blocks.map((block) => (losers.includes(block) ? { ...block, enabled: false } : block)),
    }),
    ...(oneOfGroups?.length && { oneOfGroups }),
  };
}

export function withBlockAdded(body: PersonaBody, block: Block): PersonaBody {
  return withBlocks(body, [...(body.blocks ?? []), block]);
}

/** A change of `undefined` removes that key. */
export function withBlockChanged(body: PersonaBody, id: string, change: Partial<Block>): PersonaBody {
  const changed = (block: Block): Block =>
    Object.fromEntries(
      Object.entries({ ...block, ...change }).filter(([, value]) => value !== undefined),
    ) as Block;
  return withBlocks(
    body,
    (body.blocks ?? []).map((block) => (block.id === id ? changed(block) : block)),
  );
}

export function withOneOf(body: PersonaBody, group: string, isOneOf: boolean): PersonaBody {
  const others = (body.oneOfGroups ?? []).filter((name) => name !== group);
  return withBlocks({ ...body, oneOfGroups: isOneOf ? [...others, group] : others }, body.blocks ?? []);
}

/** An app may have given a block another id, so its words serve next. */
export function counterpartOf(
  block: Block,
  others: readonly Block[],
  alsoIn: readonly Block[] = [],
): Block | undefined {
  const free = others.filter((other) => !alsoIn.some(({ id }) => id === other.id));
  return (
    others.find(({ id }) => id === block.id) ??
    free.find(({ label, text }) => label === block.label && text.trim() === block.text.trim()) ??
    free.find(({ text }) => text.trim() && text.trim() === block.text.trim()) ??
    free.find(({ label }) => label && label === block.label)
  );
}

export function withoutBlock(body: PersonaBody, id: string): PersonaBody {
  return withBlocks(
    body,
    (body.blocks ?? []).filter((block) => block.id !== id),
  );
}
