/** The `pronoun` key of a descriptor, which belongs to SillyTavern's Pronouns extension. */
import type { PersonaBody, PronounSet } from "../../../shared/persona/persona.ts";
import { pronounFormsOf, pronounSetFrom, pronounSetOf } from "../../../shared/persona/pronouns.ts";
import type { Patch } from "../../carriers/patch.ts";
import type { Wire } from "../../carriers/wire.ts";

export function readPronouns(descriptor: Wire): PronounSet {
  const form = (key: string): string | undefined => descriptor.get("pronoun", key).text();
  return pronounSetFrom({
    subjective: form("subjective"),
    objective: form("objective"),
    possessive: form("posDet"),
    standalone: form("posPro"),
    reflexive: form("reflexive"),
  });
}

export function pronounValues(body: PersonaBody): Patch {
  if (!pronounSetOf(body)) return {};
  const { subjective, objective, possessive, standalone, reflexive } = pronounFormsOf(body);
  return { pronoun: { subjective, objective, posDet: possessive, posPro: standalone, reflexive } };
}
