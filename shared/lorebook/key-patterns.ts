/** Reads a key as a regular expression. Nothing here runs one. */

/** Running a pattern can be stopped, but compiling it cannot. */
export const LONGEST_PATTERN = 5000;

export const SLASHED = /^\/(.+)\/([gimsuy]*)$/s;

/** `invalid` has a pattern's slashes and is none, so SillyTavern looks for it as plain text. */
export function patternOf(key: string): RegExp | "plain" | "invalid" | "too-long" {
  const [, source, flags] = SLASHED.exec(key) ?? [];
  if (!source) return "plain";
  if (/(^|[^\\])\//.test(source)) return "invalid";
  if (source.length > LONGEST_PATTERN) return "too-long";
  try {
    return new RegExp(source, flags);
  } catch {
    return "invalid";
  }
}

const ESCAPE = String.raw`\\(?:[pPu]\{[\w=]+\}|k<[^>()|]*>|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|\d+|.)`;
const TOKEN = new RegExp(
  String.raw`(${ESCAPE}|\[(?:\\.|[^\]\\])*\]|\((?:\?(?:<?[=!]|<[^>]*>|[a-z-]*:))?|.)([?*+]\??|\{\d+(?:,\d*)?\}\??)?`,
  "gs",
);
/** Characters that only match what has their own lower case. */
const LITERAL = /^[\w '"!,:;#%&=@~\-а-яА-Я\u3040-\u9fff\uac00-\ud7a3]$/;

const shortest = (words: string[]): number => Math.min(...words.map(({ length }) => length));

/** Words in lower case, one of which is in every match. Undefined when there is no telling. */
export function needlesOf({ source }: RegExp): string[] | undefined {
  const tokens = source.matchAll(TOKEN);
  const readGroup = (): { needles?: string[]; isRepeated: boolean } => {
    const branches: string[][] = [];
    let [best, run] = [[""], ""];
    const offer = (words = [""]): void => {
      if (shortest(words) > shortest(best)) best = words;
    };
    for (;;) {
      const [, atom = ")", repeat] = tokens.next().value ?? [];
      if (LITERAL.test(atom) && !repeat) {
        run += atom.toLowerCase();
        continue;
      }
      offer([run]);
      run = "";
      if (atom.startsWith("(")) {
        const { needles, isRepeated } = readGroup();
        if (!isRepeated && !/[=!]$/.test(atom)) offer(needles);
      } else if (atom === "|" || atom === ")") {
        branches.push(best);
        best = [""];
        const needles = atom === ")" && branches.flat();
        if (needles) return { needles: shortest(needles) ? needles : undefined, isRepeated: Boolean(repeat) };
      }
    }
  };
  return readGroup().needles;
}
