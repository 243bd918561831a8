/** A persona's own add-ons are in its metadata. Shared ones are in a table of the account, and only named there. */
import { isEqual, sortBy } from "es-toolkit";
import type { Block } from "../../../shared/persona/persona.ts";
import { uuidOfHash } from "../../../shared/uuid-of-hash.ts";
import { sha256 } from "../../carriers/bytes.ts";
import { compose, type Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import { itemFor, itemsById, listValues } from "../../common/block-lists.ts";

/** In a shared add-on's metadata: the id that it has in the studio. */
export const OUR_ID = "persona_studio_id";

const rankOf = (addon: Wire): number => addon.get("sort_order").number() ?? 0;
const isEnabled = (addon: Wire): boolean => addon.get("enabled").flag() ?? false;

function asBlock(id: string, addon: Wire, enabled: boolean): Block {
  const outlet = addon.get("outlet_name").trimmed();
  return {
    id,
    label: addon.get("label").text() ?? "",
    text: addon.get("content").text() ?? "",
    enabled,
    ...(outlet && { outlet }),
  };
}

/** In the order in which they are sent. */
export function ownBlocks(metadata: Wire): Block[] {
  const addons = [...itemsById(metadata.get("addons").items())];
  return sortBy(addons, [([, addon]) => rankOf(addon)]).map(([id, addon]) =>
    asBlock(id, addon, isEnabled(addon)),
  );
}

export function sharedSwitches(metadata: Wire): Record<string, boolean> {
  const attached = [...itemsById(metadata.get("attached_global_addons").items())];
  return Object.fromEntries(attached.map(([id, entry]) => [id, isEnabled(entry)]));
}

export function sharedBlocks(metadata: Wire, rows: Wire[]): Block[] {
  const switches = sharedSwitches(metadata);
  return sortBy(rows, [rankOf]).map((row) => {
    const id = row.get("id").trimmed() ?? "";
    const shared = row.get("metadata").decoded().get(OUR_ID).trimmed() ?? id;
    return { ...asBlock(shared, row, switches[id] ?? false), shared };
  });
}

/** The list keeps its order, and its numbers too while they still give ours. */
export function ownAddonValues(blocks: Block[], metadata: Wire): Patch {
  if (!blocks.length && !metadata.has("addons")) return {};
  const stored = itemsById(metadata.get("addons").items());
  const ids = blocks.map(({ id }) => id);
  const keepsRanks = isEqual(
    ids,
    ownBlocks(metadata)
      .map(({ id }) => id)
      .filter((id) => ids.includes(id)),
  );
  const listed = [...stored.keys()];
  const items = sortBy(blocks, [({ id }) => (stored.has(id) ? listed.indexOf(id) : listed.length)]).map(
    (block) =>
      itemFor(block, stored, {
        label: block.label,
        content: block.text,
        enabled: block.enabled,
        ...(!keepsRanks && { sort_order: ids.indexOf(block.id) }),
        ...((block.outlet || stored.get(block.id)?.get("outlet_name").trimmed()) && {
          outlet_name: block.outlet,
        }),
      }),
  );
  return { addons: listValues(metadata.get("addons"), items) };
}

/** For the file that the persona came in: the switches of the shared add-ons that it names. */
export function attachedValues(blocks: Block[], metadata: Wire): Patch {
  const attached = metadata.get("attached_global_addons");
  if (!blocks.length || !attached.items().length) return {};
  const items = attached.items().map((entry) => {
    const block = blocks.find(({ shared }) => shared === entry.get("id").trimmed());
    return compose(entry.value, block && { enabled: block.enabled });
  });
  return { attached_global_addons: listValues(attached, items) };
}

/** An id that the account has is skipped, never updated, so other words get another id, and the same words the same. */
export function sharedAddonRow({ shared, label, text }: Block): Patch & { id: string } {
  const id = uuidOfHash(sha256(JSON.stringify([shared, label, text])));
  return { id, label, content: text, metadata: JSON.stringify({ [OUR_ID]: shared }) };
}
