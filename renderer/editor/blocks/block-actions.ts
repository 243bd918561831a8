import { flushSync } from "react-dom";
import { withBlockInGroup } from "../../../shared/persona/block-runs.ts";
import {
  blockField,
  withBlockAdded,
  withBlockChanged,
  withoutBlock,
} from "../../../shared/persona/blocks.ts";
import type { Block, PersonaBody } from "../../../shared/persona/persona.ts";
import { showTab } from "../../layout/layout-store.ts";
import { editDraft, useDraft } from "../draft-store.ts";
import { offerToUndoEdit } from "../offer-undo.ts";

export function blockIn(body: PersonaBody | undefined, id: string): Block | undefined {
  return body?.blocks?.find((block) => block.id === id);
}

export const labelOf = (block: Pick<Block, "label"> | undefined): string =>
  block?.label.trim() || "Unlabelled block";

export function editBody(change: (body: PersonaBody) => PersonaBody, group?: string): void {
  editDraft((draft) => ({ ...draft, body: change(draft.body) }), group);
}

export function editBlock(id: string, change: Partial<Block>, group?: string): void {
  editBody((body) => withBlockChanged(body, id, change), group && `${id} ${group}`);
}

/** The caret goes to its label. In a "one of" group it takes over from the block that was on. */
export function addBlock({ group, ...parts }: Partial<Block> = {}): void {
  const block: Block = { id: crypto.randomUUID(), label: "", text: "", enabled: true, ...parts };
  flushSync(() => {
    showTab("persona");
    editBody((body) => withBlockInGroup(withBlockAdded(body, block), block.id, group));
  });
  const card = document.querySelector(`[data-field="${blockField(block.id)}"]`);
  card?.querySelector<HTMLElement>("input:not([type])")?.focus();
  card?.scrollIntoView({ block: "nearest" });
}

export function removeBlock(id: string): void {
  const { draft, whole } = useDraft.getState();
  const block = blockIn(draft?.body, id);
  const blocks = draft?.body.blocks ?? [];
  const index = blocks.findIndex((other) => other.id === id);
  const neighbour = blocks[index + 1] ?? blocks[index - 1];
  flushSync(() => editBody((body) => withoutBlock(body, id)));
  // Its menu button is gone, and the keyboard should stay among the blocks.
  const field = neighbour ? blockField(neighbour.id) : "blocks";
  const control = neighbour ? "[role=switch]" : "button";
  document.querySelector<HTMLElement>(`[data-field="${CSS.escape(field)}"] ${control}`)?.focus();
  const where = whole?.variants ? " from the base and every variant" : "";
  offerToUndoEdit(
    `Removed “${labelOf(block)}”${where}.${block?.shared ? " Other personas keep theirs." : ""}`,
  );
}
