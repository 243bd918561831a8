/** Alt descriptions, which 1.5.8 has and later builds do not, and the scenario, which all have. */
import { isFilled } from "../../../shared/persona/body-fields.ts";
import { isSameName } from "../../../shared/persona/named.ts";
import type { Block, PersonaBody } from "../../../shared/persona/persona.ts";
import { spliceJson } from "../../carriers/json-splice.ts";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";
import { itemFor, itemsById, listValues } from "../../common/block-lists.ts";

export const SCENARIO = { id: "scenario", label: "Scenario" };
export const ALT_LIST = "altDescriptions";

export function altBlocks(record: Wire): Block[] {
  return [...itemsById(record.get(ALT_LIST).decoded().items())].map(([id, item]) => ({
    id,
    label: item.get("label").text() ?? "",
    text: item.get("content").text() ?? "",
    enabled: item.get("active").flag() ?? false,
  }));
}

export function readBlocks(record: Wire): Block[] {
  const [alts, text = ""] = [altBlocks(record), record.get("scenario").text()];
  const id = alts.some((alt) => alt.id === SCENARIO.id) ? `${SCENARIO.id} field` : SCENARIO.id;
  return isFilled(text) ? [...alts, { ...SCENARIO, id, text, enabled: true }] : alts;
}

/** The field has no switch, so a scenario that is off is a block like any other. */
export function scenarioOf({ blocks = [] }: PersonaBody, record: Wire): Block | undefined {
  const alts = altBlocks(record);
  const isScenario = ({ id, label }: Block): boolean =>
    id === SCENARIO.id || (isSameName(label, SCENARIO.label) && !alts.some((alt) => alt.id === id));
  return blocks.findLast((block) => block.enabled && !block.outlet && isScenario(block));
}

export function altValues(blocks: Block[], record: Wire): Patch {
  const [encoded, list] = [record.get(ALT_LIST).value, record.get(ALT_LIST).decoded()];
  const stored = itemsById(list.items());
  const items = blocks.map((block) =>
    itemFor(block, stored, { label: block.label, content: block.text, active: block.enabled }),
  );
  const values = listValues(list, items);
  if (Array.isArray(encoded)) return { [ALT_LIST]: values };
  return {
    [ALT_LIST]: Array.isArray(values) ? JSON.stringify(values) : spliceJson(encoded as string, values),
  };
}
