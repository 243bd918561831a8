/** Reads a persona out of SillyTavern's settings. The studio and the tab must do it alike. */
import { isEqual, isPlainObject, pick, pickBy } from "es-toolkit";
import { type Delivery, type Receipt, receipt, type TabState, type Values } from "./messages.ts";

export const DESCRIPTOR_KEYS = [
  "description",
  "position",
  "depth",
  "role",
  "lorebook",
  "title",
  "pronoun",
  "pme",
];

/** The keys that have a working copy, and what SillyTavern puts there when the descriptor lacks one. */
export const WORKING_DEFAULTS: Values = { description: "", position: 0, depth: 2, role: 0, lorebook: "" };

export const workingKey = (field: string): string =>
  field === "description" ? "persona_description" : `persona_description_${field}`;

export interface PowerUser extends Values {
  personas: Values;
  persona_descriptions: Values;
}

export interface Settings {
  /** The key of the persona in use. */
  inUse: unknown;
  powerUser: PowerUser;
  state: TabState;
}

/** An old backup may have left the description as bare text. */
export function descriptorOf({ powerUser }: Settings, key: string): Values {
  const stored = powerUser.persona_descriptions[key];
  return isPlainObject(stored) ? stored : { description: stored ?? "" };
}

/** The prompt is built from the working copy. Position 1 is shown as 0, and stays 1 in the descriptor. */
function workingChanges({ powerUser }: Settings, descriptor: Values): Values {
  const changes = Object.entries(WORKING_DEFAULTS).flatMap(([field, usual]) => {
    const [working, stored] = [powerUser[workingKey(field)], descriptor[field] ?? usual];
    const isSame =
      String(working ?? stored) === String(stored) || (field === "position" && stored === 1 && !working);
    return isSame ? [] : [[field, working]];
  });
  return Object.fromEntries(changes);
}

export function receiptOf({ state }: Settings, key: string): Receipt | undefined {
  return state.receipts[key] === undefined ? undefined : receipt.safeParse(state.receipts[key]).data;
}

/** SillyTavern makes one of these for a picture that it sees ahead of its persona, or just before both are deleted. */
export const isStandIn = ({ name, description }: Values): boolean =>
  name === "[Unnamed Persona]" && !description;

/** Undefined when there is no such persona. `isNew` says that the studio made it. */
export function valuesOf(settings: Settings, key: string, isNew = false): Values | undefined {
  const { powerUser, inUse, state } = settings;
  if (!Object.hasOwn(powerUser.personas, key)) return undefined;
  const descriptor = pickBy(
    pick(descriptorOf(settings, key), DESCRIPTOR_KEYS),
    (value) => value !== undefined,
  );
  const values: Values = {
    name: powerUser.personas[key] ?? "",
    ...descriptor,
    ...(key === inUse && workingChanges(settings, descriptor)),
    ...(key === inUse && key === state.held?.key && { description: state.held.description }),
  };
  return isNew && isStandIn(values) && !state.receipts[key] ? undefined : values;
}

/** What the persona holds, unless it was edited. */
export const uneditedValues = ({ given, steps }: Receipt): Values => steps.at(-1)?.after ?? given;

/** Whether a delivery can be taken without losing anything that the studio has not seen. */
export function canTake(delivery: Delivery, now: Values | undefined, last: Receipt | undefined): boolean {
  if (!now) return delivery.isNew && !last;
  const step = last?.steps.at(-1);
  if (step && !delivery.seen.includes(step.id)) return false;
  const known = [last ? uneditedValues(last) : delivery.first, delivery.values, ...delivery.replaces];
  return known.some((values) => isEqual(values, now));
}

export function receiptFor({ id, values, menu }: Delivery): Receipt {
  return structuredClone({ id, given: values, ...(menu && { menu }), steps: [] });
}
