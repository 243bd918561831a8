import type { PersonaDraft } from "../persona/persona.ts";

/** Why a version was kept: in the course of editing, or because an import or a restore took its place. */
export const VERSION_REASONS = ["edit", "import", "restore"] as const;
export type VersionReason = (typeof VERSION_REASONS)[number];

export interface Version {
  id: string;
  /** When this was the persona's newest text. */
  savedAt: string;
  reason: VersionReason;
  draft: PersonaDraft;
}
