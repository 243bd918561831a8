import { sortBy } from "es-toolkit";
import { LENSES } from "../../shared/platform-fields.ts";
import { CONFLICT_TAG, type PersonaSummary } from "../../shared/shelf.ts";

/** What could tell namesakes apart, the most telling first. */
const MARKS: ((persona: PersonaSummary) => string | undefined)[] = [
  ({ tags }) => (tags.includes(CONFLICT_TAG) ? "Conflict" : undefined),
  ({ source }) => LENSES.find(({ id }) => id === source)?.label ?? source,
  ({ folder }) => folder,
  ({ tags }) => tags[0],
];

function distinguish(namesakes: PersonaSummary[]): [id: string, distinction: string][] {
  const oldestFirst = sortBy(namesakes, ["createdAt", "id"]);
  const uniqueMarks = MARKS.map((markOf) => {
    const marks = oldestFirst.map(markOf);
    const counts = new Map<string | undefined, number>();
    for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
    return marks.map((mark) => (counts.get(mark) === 1 ? mark : undefined));
  });
  return oldestFirst.map(({ id }, index) => [
    id,
    uniqueMarks.find((marks) => marks[index])?.[index] ?? `${index + 1} of ${namesakes.length}`,
  ]);
}

const nameKey = ({ name }: PersonaSummary): string => name.trim().toLowerCase();

/** By id, a short label for each persona that shares a name with one of `shown`. */
export function distinctions(shown: PersonaSummary[], all: PersonaSummary[]): Map<string, string> {
  const groups = new Map(shown.map((persona) => [nameKey(persona), [] as PersonaSummary[]]));
  for (const persona of all) groups.get(nameKey(persona))?.push(persona);
  return new Map([...groups.values()].filter((group) => group.length > 1).flatMap(distinguish));
}
