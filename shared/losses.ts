export type LossKind = "kept" | "folded" | "moved" | "changed" | "dropped";

export interface Loss {
  /** The persona's name. */
  persona: string;
  /** A body path, or one of `promptExtras`, `macros` and `original`. */
  field: string;
  /** The field as people know it. */
  label: string;
  kind: LossKind;
  message: string;
}
