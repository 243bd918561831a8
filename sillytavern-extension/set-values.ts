import { isEqual } from "es-toolkit";
import { personas, script, settings, state } from "./host.ts";
import type { Values } from "./protocol/messages.ts";
import {
  DESCRIPTOR_KEYS,
  descriptorOf,
  valuesOf,
  WORKING_DEFAULTS,
  workingKey,
} from "./protocol/personas.ts";

/** Makes or changes a persona in this tab, and says whether that changed anything. The caller saves. */
export function setValues(key: string, values: Values): boolean {
  const { powerUser, inUse } = settings();
  if (state.held?.key === key) state.held = undefined;
  const before = valuesOf(settings(), key);
  if (isEqual(before, values)) return false;

  const descriptor = descriptorOf(settings(), key);
  for (const field of DESCRIPTOR_KEYS) {
    if (field in values) descriptor[field] = structuredClone(values[field]);
    else delete descriptor[field];
  }
  powerUser.personas[key] = values.name;
  powerUser.persona_descriptions[key] = descriptor;
  if (key !== inUse) return true;

  for (const [field, usual] of Object.entries(WORKING_DEFAULTS))
    powerUser[workingKey(field)] = values[field] ?? usual;
  if (values.name !== before?.name)
    script.setUserName(String(values.name), { toastPersonaNameChange: false });
  personas.setPersonaDescription();
  return true;
}
