import { isBareHeading, isGeneral, isName, namesSomeoneElse, readLabel } from "./section-labels.ts";

/** An indented line may be about someone else. */
const LABELLED = /^(?![ \t])[ *_#["-]*([\p{L} ]{1,12})[*_" ]*[:=：](?:__)?[ \t*"]*([^\r\n\]";*]{1,60})/gmu;
/** W++, such as `[Character("Mira Vane")`. */
const CALLED = /\b(?:name|character|persona|user)\s*\(\s*"([^\n"]{1,60})"/i;
const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---\r?\n/;
const FIRST_HEADING = /^\s*(?:#{1,3}[ \t]+([^\r\n]{1,60})(?:[\r\n]|$)|(\S[^\r\n]{0,59})\r?\n={3,}\s)/;

export const withoutFrontMatter = (text: string): string => text.replace(FRONT_MATTER, "");

function firstHeading(text: string): string | undefined {
  const [, marked, underlined] = FIRST_HEADING.exec(withoutFrontMatter(text)) ?? [];
  return (marked ?? underlined)
    ?.trim()
    .replace(/ #+$/, "")
    .replace(/^(\*{1,3}|_{1,3})(.+)\1$/, "$2");
}

const isTopic = (heading: string): boolean =>
  isGeneral(heading) ||
  isBareHeading(heading) ||
  /^about\b/i.test(heading) ||
  Boolean(readLabel(heading)?.isSynonym);

/** Whether the heading above this point is of a pet, a sister or the like. */
const isUnderAnother = (before: string): boolean => namesSomeoneElse(before.match(/^#+ .*/gm)?.at(-1) ?? "");

/** The name that a persona's text states, or else nothing. */
export function guessName(text: string): string {
  const heading = firstHeading(text);
  const names = [
    [...text.matchAll(LABELLED)].find(
      ({ 1: label = "", index }) => isName(label) && !isUnderAnother(text.slice(0, index)),
    )?.[2],
    CALLED.exec(text)?.[1],
    heading && !isTopic(heading) ? heading : undefined,
  ];
  return names.map((name) => name?.trim()).find(Boolean) ?? "";
}
