import { z } from "zod";

/** `both` puts their words after ours. Where a conflict is not about text, it keeps ours. */
export const side = z.enum(["ours", "theirs", "both"]);
export type Side = z.infer<typeof side>;

/** By the id of each conflict. */
export const sides = z.record(z.string(), side);

/** One change on which two copies disagree. */
export interface Conflict {
  /** Made from what the conflict says, so that a choice never lands on a text that has changed since. */
  id: string;
  /** The paths of the fields that it touches. */
  fields: string[];
  label: string;
  /** For a portrait, `ours` and `theirs` are hashes. */
  kind: "text" | "value" | "portrait";
  ours: string;
  theirs: string;
  /** Our words on either side of a conflict in a text. */
  before?: string;
  after?: string;
}

export type Choose = (conflict: Conflict) => Side;

/** Raises a conflict, and gives the side to take. */
export type Ask = (conflict: Omit<Conflict, "id">) => Side;

export function conflictFields(conflicts: Conflict[]): string[] {
  return [...new Set(conflicts.flatMap(({ fields }) => fields))];
}

export function conflictLabels(conflicts: Conflict[]): string[] {
  return [...new Set(conflicts.map(({ label }) => label))];
}

/** An `ask` that notes each conflict, and has `choose` decide it. */
export function recording(choose: Choose): { ask: Ask; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];
  const ask: Ask = (raised) => {
    const conflict = {
      ...raised,
      id: JSON.stringify([conflicts.length, raised.fields, raised.ours, raised.theirs]),
    };
    conflicts.push(conflict);
    return choose(conflict);
  };
  return { ask, conflicts };
}
