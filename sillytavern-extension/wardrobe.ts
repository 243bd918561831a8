/** The blocks and variants of the persona in use, for the menu and the commands alike. */
import type { Choice } from "../shared/persona/choice.ts";
import type { PersonaBody, Variant } from "../shared/persona/persona.ts";
import { resolve } from "../shared/persona/variants.ts";
import { isGenerating, putOff } from "./generation.ts";
import { context, personas, script, settings, state } from "./host.ts";
import { redrawPersonaList } from "./persona-list.ts";
import type { Menu, Receipt, Values } from "./protocol/messages.ts";
import { receiptOf, uneditedValues, valuesOf } from "./protocol/personas.ts";
import { setValues } from "./set-values.ts";
import { asEdited, withSwitch } from "./switching.ts";
import { nextTick } from "./ticks.ts";

export const NOTHING_TO_SWITCH =
  "This persona has no blocks or variants here. Add some in Persona Studio, link it to SillyTavern, and sync.";

export interface Wardrobe {
  key: string;
  name: string;
  /** As the variant in use has it. */
  body: PersonaBody;
  variants: Variant[];
  variant: string | undefined;
}

function switchable(key: string): { now: Values; last: Receipt & { menu: Menu } } | undefined {
  const [now, last] = [valuesOf(settings(), key), receiptOf(settings(), key)];
  return now && last?.menu && { now, last: { ...last, menu: last.menu } };
}

export function wardrobe(key = personas.user_avatar): Wardrobe | undefined {
  const found = switchable(key);
  if (!found) return undefined;
  const { variant } = found.last.menu;
  const persona = asEdited(found.now, found.last.menu);
  const { body } = resolve(persona, variant);
  return { key, name: String(found.now.name), body, variants: persona.variants ?? [], variant };
}

/** During a reply the switch waits for its end, and `choose` is asked only then. */
export async function makeSwitch(key: string, choose: (now: Wardrobe) => Choice): Promise<Wardrobe> {
  putOff.add(choose);
  while (isGenerating()) await nextTick();
  putOff.delete(choose);
  const [found, now] = [switchable(key), wardrobe(key)];
  if (!found || !now) throw new Error(NOTHING_TO_SWITCH);
  const next = withSwitch(found.now, found.last, choose(now), context.uuidv4());
  state.receipts[key] = next;
  setValues(key, uneditedValues(next));
  const after = wardrobe(key) as Wardrobe;
  await script.saveSettings();
  await redrawPersonaList();
  return after;
}
