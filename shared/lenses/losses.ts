import { type Fate, kindOf, type LossKind, predicateOf } from "./fates.ts";

const MOST_NAMED_IN_A_MESSAGE = 8;

export interface Loss {
  /** The persona's name. */
  persona: string;
  /** The name of the variant that it is about. */
  variant?: string;
  /**
   * A body path, or one of `tags`, `folder`, `blocks`, `variants`, `promptExtras`, `macros`, `original`, and `prompt` for what the
   * app will not use.
   */
  field: string;
  /** The field as people know it. */
  label: string;
  kind: LossKind;
  fate: Fate;
  /** The fate as one short sentence, for scripts. What people read is worded from `fate`. */
  message: string;
}

/** The whole sentence, with no list cut short. */
export function sentenceOf({ label, field, fate }: Pick<Loss, "label" | "field" | "fate">): string {
  return `${label} ${predicateOf(fate, [field])}`;
}

function shortened(fate: Fate): Fate {
  if (fate.reason !== "left-behind" || fate.names.length <= MOST_NAMED_IN_A_MESSAGE) return fate;
  const more = `${fate.names.length - MOST_NAMED_IN_A_MESSAGE} more`;
  return { ...fate, names: [...fate.names.slice(0, MOST_NAMED_IN_A_MESSAGE), more] };
}

export function lossOf(persona: string, field: string, label: string, fate: Fate): Loss {
  const kind = kindOf(fate);
  return { persona, field, label, kind, fate, message: sentenceOf({ label, field, fate: shortened(fate) }) };
}
