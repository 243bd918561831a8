/** The Persona Management Extended extension keeps items, groups of items, and maybe a text of its own. */
import { isFilled } from "../../../shared/persona/body-fields.ts";
import { freeName } from "../../../shared/persona/named.ts";
import type { Block } from "../../../shared/persona/persona.ts";
import { compose, type Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import { itemFor, itemsById, listValues } from "../../common/block-lists.ts";

const isOn = (node: Wire): boolean => node.get("enabled").flag() ?? false;
const isGroup = (node: Wire): boolean => node.has("items");

function groupsIn(pme: Wire): Map<string, Wire> {
  const groups = new Map<string, Wire>();
  for (const node of pme.get("blocks").items().filter(isGroup))
    groups.set(freeName(node.get("title").trimmed() ?? "Group", [...groups.keys()]), node);
  return groups;
}

function itemsIn(pme: Wire): Map<string, Wire> {
  return itemsById(
    pme
      .get("blocks")
      .items()
      .flatMap((node) => (isGroup(node) ? node.get("items").items() : node)),
  );
}

const holds = (group: Wire, item?: Wire): boolean =>
  group
    .get("items")
    .items()
    .some(({ value }) => value === item?.value);

/** A group that is off silences its items. */
export function readBlocks(pme: Wire): Block[] {
  const groups = [...groupsIn(pme)];
  return [...itemsIn(pme)].map(([id, item]) => {
    const [group, node] = groups.find(([, each]) => holds(each, item)) ?? [];
    const enabled = isOn(item) && (!node || isOn(node));
    return {
      id,
      label: item.get("title").text() ?? "",
      text: item.get("text").text() ?? "",
      enabled,
      ...(group && { group }),
    };
  });
}

export const hasOwnText = (pme: Wire): boolean => pme.get("linkedToNative").flag() === false;

function groupValues(name: string, members: Block[], pme: Wire): Patch {
  const [groups, stored] = [groupsIn(pme), itemsIn(pme)];
  const node = groups.get(name);
  const staysOff = node && !isOn(node) && members.every(({ enabled }) => !enabled);
  const items = members.map((block) =>
    itemValues(block, stored, staysOff && holds(node, stored.get(block.id))),
  );
  return compose(node?.value ?? { type: "group", id: `group-${name}`, title: name }, {
    enabled: !staysOff,
    items,
  });
}

/** An item in a group that stays off keeps its own switch. */
function itemValues(block: Block, stored: Map<string, Wire>, keepsSwitch = false): Patch {
  const values = { title: block.label, text: block.text, ...(!keepsSwitch && { enabled: block.enabled }) };
  return itemFor(block, stored, { ...(!stored.has(block.id) && { type: "item" }), ...values });
}

export function pmeValues(blocks: Block[], text: string, pme: Wire): Patch {
  const stored = itemsIn(pme);
  const nodes: Patch[] = blocks.flatMap<Patch>((block, index) => {
    const { group } = block;
    if (!group) return itemValues(block, stored);
    const isFirst = blocks.findIndex((other) => other.group === group) === index;
    return isFirst
      ? groupValues(
          group,
          blocks.filter((other) => other.group === group),
          pme,
        )
      : [];
  });
  for (const [index, node] of pme.get("blocks").items().entries()) {
    const isEmptyGroup = isGroup(node) && !node.get("items").items().length;
    if (isEmptyGroup && !nodes.some(({ id }) => id === node.get("id").value))
      nodes.splice(index, 0, compose(node.value));
  }
  return {
    ...((nodes.length || pme.has("blocks")) && { blocks: listValues(pme.get("blocks"), nodes) }),
    ...(hasOwnText(pme) && { local: { description: text } }),
  };
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** The description as the extension sends it. */
export function withPme(text: string, pme: Wire): string {
  const settings = pme.get("settings");
  const joiner =
    settings
      .get("additionalJoiner")
      .text()
      ?.replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter) ?? "\n\n";
  const on = readBlocks(pme).filter(({ enabled }) => enabled);
  const joined = on.length ? [text, ...on.map((block) => block.text)].filter(isFilled).join(joiner) : text;
  const template = settings.get("wrapperEnabled").flag() ? settings.get("wrapperTemplate").text() : undefined;
  return template?.replaceAll("{{PROMPT}}", () => joined) ?? joined;
}
