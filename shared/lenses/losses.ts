export type LossKind = "kept" | "folded" | "moved" | "changed" | "dropped";

export interface Loss {
  /** The persona's name. */
  persona: string;
  /** A body path, or one of `promptExtras`, `macros`, `original`, and `prompt` for what the app will not use. */
  field: string;
  /** The field as people know it. */
  label: string;
  kind: LossKind;
  message: string;
}

const PLURAL_VERBS: Readonly<Record<string, string>> = {
  is: "are",
  has: "have",
  changes: "change",
  arrives: "arrive",
};

/** What a message says of one field, said of several. */
export function inPlural(predicate: string): string {
  return predicate.replace(/^[a-z]+/, (verb) => PLURAL_VERBS[verb] ?? verb);
}
