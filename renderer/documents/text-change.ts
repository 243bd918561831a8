export interface TextChange {
  from: number;
  to: number;
  insert: string;
}

/** The one span that differs, so that a change from outside the box leaves the rest of it in place. */
export function changeBetween(before: string, after: string): TextChange {
  const shared = Math.min(before.length, after.length);
  let start = 0;
  while (start < shared && before[start] === after[start]) start++;
  let end = 0;
  while (end < shared - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return { from: start, to: before.length - end, insert: after.slice(start, after.length - end) };
}
