import { create } from "zustand";

/** The first is the one to keep, until the user says otherwise. */
export type Pair = [string, string];

interface Merging {
  pair?: Pair;
  /** The persona for which a partner is being chosen. */
  seeking?: string;
  /** The list of duplicates is open, and comes back after each merge. */
  isFinding?: boolean;
}

export const useMerging = create<Merging>(() => ({}));

/** With one persona, asks which other. */
export function openMerge([first, second]: string[]): void {
  if (first) useMerging.setState(second ? { pair: [first, second], seeking: undefined } : { seeking: first });
}

export function closeMerge(): void {
  useMerging.setState({ pair: undefined, seeking: undefined });
}

export function showDuplicates(isFinding = true): void {
  useMerging.setState({ isFinding });
}
