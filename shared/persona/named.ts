import { foldText } from "../library/search-text.ts";
import { StudioError } from "../studio-error.ts";

const plain = (name: string): string => foldText(name).trim().replace(/\s+/g, " ");

export const isSameName = (one: string, other: string): boolean => plain(one) === plain(other);

/** The item that a person meant by its id, or by its name in any letter case. `noun` is for the messages. */
export function findNamed<Item extends { id: string }>(
  items: readonly Item[],
  nameOf: (item: Item) => string,
  typed: string,
  noun: string,
): Item {
  const tests = [
    (item: Item): boolean => item.id === typed,
    (item: Item): boolean => nameOf(item) === typed,
    (item: Item): boolean => isSameName(nameOf(item), typed),
  ];
  const [match, ...others] = items.filter(tests.find((test) => items.some(test)) ?? (() => false));
  if (match && !others.length) return match;
  if (match) {
    const ids = [match, ...others].map(({ id }) => id).join(", ");
    throw new StudioError("ambiguous", `Several ${noun}s are called “${typed}”. Give one's id: ${ids}.`);
  }
  const known = items.map((item) => `“${nameOf(item)}”`).join(", ");
  throw new StudioError(
    "not-found",
    `There is no ${noun} “${typed}”. ${known ? `There are ${known}.` : `This persona has no ${noun}s.`}`,
  );
}

/** The name, numbered if it is taken. */
export function freeName(name: string, taken: readonly string[]): string {
  let free = name;
  for (let number = 2; taken.some((other) => isSameName(other, free)); number++) free = `${name} ${number}`;
  return free;
}
