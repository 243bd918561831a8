/** Of the entries that fire in one group, one is sent. */
import { maxBy, sumBy } from "es-toolkit";
import type { Candidate } from "./scan-types.ts";

export interface GroupLoss {
  group: string;
  winner: Candidate;
  /** In percent, when the app would draw lots. */
  odds?: number;
}

interface Contest {
  lost: Map<Candidate, GroupLoss>;
  /** The winners that the app would draw by lot, each with its odds in percent. */
  drawn: Map<Candidate, { group: string; odds: number }>;
}

export const groupsOf = ({ group }: { group: string }): string[] => [
  ...new Set(group.split(/,\s*/).filter(Boolean)),
];

/** `entries` are by rank. `holders` fired in earlier rounds. Where the app draws lots, the likeliest wins. */
export function settleGroups(entries: Candidate[], holders: ReadonlyMap<string, Candidate>): Contest {
  const groups = new Map<string, Candidate[]>();
  for (const entry of entries) {
    for (const name of groupsOf(entry)) {
      const members = groups.get(name) ?? [];
      members.push(entry);
      groups.set(name, members);
    }
  }
  const contest: Contest = { lost: new Map(), drawn: new Map() };
  for (const [group, members] of groups) {
    const certain = holders.get(group) ?? members.find(({ groupOverride }) => groupOverride);
    const winner = certain ?? (maxBy(members, ({ groupWeight }) => groupWeight) as Candidate);
    const total = sumBy(members, ({ groupWeight }) => groupWeight);
    const isDrawn = !certain && winner.groupWeight < total;
    for (const entry of members) {
      const odds = isDrawn ? (100 * entry.groupWeight) / total : undefined;
      if (entry !== winner) contest.lost.set(entry, { group, winner, odds });
      else if (odds) contest.drawn.set(entry, { group, odds });
    }
  }
  return contest;
}
