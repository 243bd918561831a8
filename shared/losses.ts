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
