/** The flat list of blocks as people see it: neighbours of one group stand, and move, together. */
import { withBlockChanged, withBlocks } from "./blocks.ts";
import type { Block, PersonaBody } from "./persona.ts";

export interface Run {
  /** Stays the same while the blocks inside it are moved about. */
  key: string;
  /** Unset for a block that stands alone. */
  group?: string;
  ids: string[];
}

export function runsOf(blocks: readonly Block[] = []): Run[] {
  const runs: Run[] = [];
  for (const { id, group } of blocks) {
    const last = runs.at(-1);
    if (!group) runs.push({ key: `block ${id}`, ids: [id] });
    else if (last?.group === group) last.ids.push(id);
    else
      runs.push({
        key: `group ${runs.filter((run) => run.group === group).length} ${group}`,
        group,
        ids: [id],
      });
  }
  return runs;
}

/** The blocks named take one another's places, in this order. */
export function withOrder(body: PersonaBody, ids: string[]): PersonaBody {
  const { blocks = [] } = body;
  const moved = ids.flatMap((id) => blocks.find((block) => block.id === id) ?? []);
  return withBlocks(
    body,
    blocks.map((block) => (ids.includes(block.id) ? (moved.shift() ?? block) : block)),
  );
}

/** The block joins the end of its new group. One that leaves steps out behind the old group, and so does not split it. */
export function withBlockInGroup(body: PersonaBody, id: string, group: string | undefined): PersonaBody {
  const { blocks = [] } = body;
  const old = blocks.find((block) => block.id === id)?.group;
  const lastOf = (name: string | undefined): Block | undefined =>
    name ? blocks.findLast((block) => block.group === name) : undefined;
  const after = (lastOf(group) ?? lastOf(old))?.id ?? id;
  const order = blocks.flatMap((block) => [
    ...(block.id === id ? [] : [block.id]),
    ...(block.id === after ? [id] : []),
  ]);
  return withBlockChanged(withOrder(body, order), id, { group });
}

/** Without a name, the group is dissolved and its blocks stay. */
export function withGroupRenamed(body: PersonaBody, from: string, to: string | undefined): PersonaBody {
  const oneOfGroups = body.oneOfGroups?.flatMap((name) => (name === from ? (to ?? []) : name));
  const renamed = ({ group: _from, ...block }: Block): Block => ({ ...block, ...(to && { group: to }) });
  return withBlocks(
    { ...body, oneOfGroups },
    (body.blocks ?? []).map((block) => (block.group === from ? renamed(block) : block)),
  );
}
