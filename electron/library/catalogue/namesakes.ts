import { uniqBy } from "es-toolkit";
import { LENSES } from "../../../shared/lenses/platform-fields.ts";
import { CONFLICT_TAG, type PersonaSummary } from "../../../shared/library/shelf.ts";
import { namesakesOf } from "./name-order.ts";

/** What could tell namesakes apart, the most telling first. */
const MARKS: ((persona: PersonaSummary) => string | undefined)[] = [
  ({ tags }) => (tags.includes(CONFLICT_TAG) ? "Conflict" : undefined),
  ({ source }) => LENSES.find(({ id }) => id === source)?.label ?? source,
  ({ folder }) => folder,
  ({ tags }) => tags[0],
];

function distinguish(namesakes: PersonaSummary[]): [id: string, distinction: string][] {
  const uniqueMarks = MARKS.map((markOf) => {
    const marks = namesakes.map(markOf);
    const counts = new Map<string | undefined, number>();
    for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
    return marks.map((mark) => (counts.get(mark) === 1 ? mark : undefined));
  });
  return namesakes.map(({ id }, index) => [
    id,
    uniqueMarks.find((marks) => marks[index])?.[index] ?? `${index + 1} of ${namesakes.length}`,
  ]);
}

/** By id, a short label for each persona that shares its name with one of `shown`. `all` is in name order. */
export function distinctions(shown: PersonaSummary[], all: PersonaSummary[]): Map<string, string> {
  const groups = uniqBy(shown, ({ name }) => name).map((persona) => namesakesOf(persona, all));
  return new Map(groups.filter((group) => group.length > 1).flatMap(distinguish));
}
