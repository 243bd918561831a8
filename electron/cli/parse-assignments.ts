import { type Assignment, withAssignments } from "../../shared/persona/assignments.ts";
import { usageError } from "./output.ts";

/** Parses each `FIELD=TEXT`, and tries it on a blank persona, so that a slip fails before any work is done. */
export function parseAssignments(typed: string[]): Assignment[] {
  const assignments = typed.map((pair) => {
    const [, field = "", text] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    if (text === undefined) throw usageError(`Give FIELD=TEXT, not “${pair}”.`);
    return { field, text };
  });
  withAssignments({ body: { name: "", content: "" } }, assignments);
  return assignments;
}
