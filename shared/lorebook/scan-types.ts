import type { FullEntry } from "./entry.ts";
import type { LorebookDraft } from "./lorebook.ts";

export interface ScannedBook {
  id: string;
  draft: Pick<LorebookDraft, "entries" | "settings">;
}

export interface ChatLine {
  text: string;
  /** Who said it. */
  name?: string;
}

/** An app's own settings, which hold where a lorebook and its entries have none. */
export interface ScanRules {
  scanDepth: number;
  matchWholeWords: boolean;
  recursive: boolean;
  /** How many rounds of recursion follow the first. */
  maxRecursion: number;
  /** Each message is searched as `Name: text`. */
  includesNames: boolean;
}

/** Those of a fresh SillyTavern. */
export const USUAL_RULES: ScanRules = {
  scanDepth: 2,
  matchWholeWords: true,
  recursive: true,
  maxRecursion: Number.POSITIVE_INFINITY,
  includesNames: true,
};

/** For each search, where its first match ends. A user's pattern can run for ever, so the runner must be able to stop it. */
export type PatternRunner = (
  searches: { pattern: RegExp; text: string }[],
) => (number | "no-match" | "stopped")[];

export interface ScanOptions {
  runPatterns: PatternRunner;
  rules?: ScanRules;
  /** Fills the macros in keys and texts. */
  fill?: (text: string) => string;
}

/** An entry during a scan: its macros are filled, and what it leaves to its lorebook or the app is settled. */
export interface Candidate extends FullEntry {
  book: string;
  /** Its text with the macros as typed. */
  raw: string;
  /** Its place among all entries, highest order first. */
  rank: number;
  scanDepth: number;
  caseSensitive: boolean;
  matchWholeWords: boolean;
  /** Its text begins with `@@dont_activate`. */
  isBarred: boolean;
}

interface Verdict<Kind> {
  /** The lorebook's id. */
  book: string;
  id: string;
  title: string;
  kind: Kind;
  /** One sentence. */
  reason: string;
}

export interface FiredEntry
  extends Verdict<"constant" | "key" | "recursion">,
    Pick<FullEntry, "position" | "depth" | "role" | "outlet" | "order"> {
  /** What is sent, and the same with its macros as typed. */
  text: string;
  raw: string;
  /** In percent, when it is under 100. Nothing is rolled: the entry is listed as if it had won. */
  chance?: number;
  /** Chance and timed effects, a sentence each. */
  notes: string[];
}

export type NearMiss = Verdict<
  | "off"
  | "secondary-keys"
  | "case"
  | "whole-word"
  | "scan-depth"
  | "recursion"
  | "delay"
  | "group"
  | "chance"
  | "pattern"
>;

export interface Scan {
  /** In the order in which they fired. */
  fired: FiredEntry[];
  near: NearMiss[];
}
