import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { StudioError } from "../../shared/studio-error.ts";
import { LIMITS, overLimit } from "../common/limits.ts";
import { blankMark } from "./bytes.ts";

/** Runs before any parser, because the ones that give offsets recurse. */
function checkNesting(text: string): void {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const char = text[index];
    if (inString) {
      if (char === "\\") index++;
      else if (char === '"') inString = false;
    } else if (char === '"') inString = true;
    else if (char === "}" || char === "]") depth = Math.max(0, depth - 1);
    else if ((char === "{" || char === "[") && ++depth > LIMITS.nesting) {
      throw overLimit(`The JSON is nested more than ${LIMITS.nesting} levels deep.`);
    }
  }
}

const CAUSES: Readonly<Record<string, string>> = {
  InvalidCommentToken: "a comment (JSON allows none)",
  CommaExpected: "a missing comma",
  ColonExpected: "a missing colon",
  UnexpectedEndOfString: "a missing closing quote, or a line break inside quotes (write \\n)",
  InvalidCharacter: "a tab or control character inside quotes",
  InvalidEscapeCharacter: "a backslash that escapes nothing (write \\\\)",
  InvalidUnicode: "a broken \\u escape",
  EndOfFileExpected: "more text after its closing bracket",
};

function describeFault(text: string): string {
  if (text.endsWith("\0")) return "The JSON ends in NUL bytes, as a crash or a broken download leaves them.";
  const errors: ParseError[] = [];
  parse(text, errors, { disallowComments: true });
  const [first] = errors;
  if (!first) return "The JSON holds a character that is not allowed outside quotes.";
  const { offset, length } = first;
  const lineAt = (index: number): number => text.slice(0, index).split(/\r\n?|\n/).length;
  const code = printParseErrorCode(first.error);
  const before = text.slice(0, offset).trimEnd();
  const found = text.slice(offset, offset + Math.min(length, 20));
  if (before.endsWith(",") && /^[\]}]/.test(found)) {
    return `The JSON has a trailing comma on line ${lineAt(before.length)}. Remove it and try again.`;
  }
  if (code !== "EndOfFileExpected" && offset + length >= text.trimEnd().length && !/^[\]}]/.test(found)) {
    return `The JSON ends early, on line ${lineAt(text.trimEnd().length)}. The file may be cut off.`;
  }
  const cause = /^['‘“]/.test(found)
    ? "a quote other than a straight double one"
    : (CAUSES[code] ?? `an unexpected “${found}”`);
  return `The JSON has ${cause} on line ${lineAt(offset)}.`;
}

/** Strict, as the apps are: a file that we let through must not fail there. */
export function parseJson(text: string): unknown {
  const json = blankMark(text);
  checkNesting(json);
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new StudioError("bad-json", describeFault(json), { cause });
  }
}
