export type LossKind = "kept" | "folded" | "moved" | "changed" | "dropped";

/** How the message of a field ends when the file simply has no slot for it. Views list such fields together. */
export const NO_PLACE = "no place in this file.";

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
