import { groupBy } from "es-toolkit";
import { inPlural, type Loss } from "../../shared/lenses/losses.ts";

export interface LossLine {
  /** The fields that the sentence starts with. */
  subject: string;
  rest: string;
}

const LIST = new Intl.ListFormat("en-GB");

function lineOf({ label, message }: Loss): LossLine {
  const subject = message.startsWith(label) ? label : "";
  return { subject, rest: message.slice(subject.length) };
}

function sharedFate({ rest }: LossLine): string | undefined {
  const predicate = inPlural(rest.trimStart());
  return /^(are|have) /.test(predicate) ? ` ${predicate}` : undefined;
}

/** Fields that share a fate share a sentence. */
export function lossLines(losses: Loss[]): LossLine[] {
  const groups = groupBy(
    losses.map(lineOf),
    (line) => (line.subject && sharedFate(line)) || line.subject + line.rest,
  );
  return Object.entries(groups).flatMap(([rest, lines]) =>
    lines.length > 1 && rest.startsWith(" ")
      ? { subject: LIST.format(lines.map(({ subject }) => subject)), rest }
      : lines,
  );
}
