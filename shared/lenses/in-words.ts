import type { FieldPath } from "../persona/body-fields.ts";
import { ALL_STOPS } from "./platform-fields.ts";

/** A field's value as the editor words it: a placement is stored by its id. */
export function inWords(path: FieldPath, value: string): string {
  return (path === "chatInjection.position" && ALL_STOPS.find(({ id }) => id === value)?.label) || value;
}
