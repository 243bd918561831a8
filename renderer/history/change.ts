import type { PersonaDraft, PortraitChoice } from "../../shared/persona/persona.ts";

/** One part that differs between two drafts. */
export interface Change<Draft = PersonaDraft> {
  key: string;
  label: string;
  /** The earlier value and the present one, as text. */
  before: string;
  after: string;
  /** Shown in place of the texts. */
  pictures?: Record<"before" | "after", PortraitChoice[]>;
  /** Takes this one part from the earlier draft. */
  restore: (present: Draft) => Draft;
}
