import { groupBy } from "es-toolkit";
import type { Loss } from "../../shared/losses.ts";

export interface LossLine {
  /** The fields that the sentence starts with. */
  subject: string;
  rest: string;
}

const LIST = new Intl.ListFormat("en-GB");
const PLURAL_VERBS: Readonly<Record<string, string>> = { has: "have", have: "have", is: "are", are: "are" };

function lineOf({ label, message }: Loss): LossLine {
  const subject = message.startsWith(label) ? label : "";
  return { subject, rest: message.slice(subject.length) };
}

function inPlural({ rest }: LossLine): string | undefined {
  const [, verb = "", ...words] = rest.split(" ");
  return Object.hasOwn(PLURAL_VERBS, verb) ? ` ${PLURAL_VERBS[verb]} ${words.join(" ")}` : undefined;
}

/** Fields that share a fate share a sentence. */
export function lossLines(losses: Loss[]): LossLine[] {
  const groups = groupBy(
    losses.map(lineOf),
    (line) => (line.subject && inPlural(line)) || line.subject + line.rest,
  );
  return Object.entries(groups).flatMap(([rest, lines]) =>
    lines.length > 1 && rest.startsWith(" ")
      ? { subject: LIST.format(lines.map(({ subject }) => subject)), rest }
      : lines,
  );
}
