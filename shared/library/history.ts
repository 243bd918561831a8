import type { PersonaDraft } from "../persona/persona.ts";

/**
 * Why a version was kept: in the course of editing; because an import, a sync, a restore or a merge with
 * another persona took its place; or (`send`) because it is what an app held until we wrote over it.
 */
export const VERSION_REASONS = ["edit", "import", "restore", "merge", "send", "sync"] as const;
export type VersionReason = (typeof VERSION_REASONS)[number];

export interface Version<Draft = PersonaDraft> {
  id: string;
  /** When this was the persona's newest text. */
  savedAt: string;
  reason: VersionReason;
  draft: Draft;
}
