import { isBareHeading, isGeneral, isName, readLabel } from "./section-labels.ts";

/** An indented line may be about someone else. */
const LABELLED = /^(?![ \t])[ *#["-]*([\p{L} ]{1,12})[*" ]*[:=：][ \t*"]*([^\r\n\]";*]{1,60})/gmu;
/** W++, such as `[Character("Mira Vane")`. */
const CALLED = /\b(?:name|character|persona|user)\s*\(\s*"([^\n"]{1,60})"/i;
const FIRST_HEADING = /^\s*#[ \t]+([^\r\n]{1,60})(?:[\r\n]|$)/;

const isTopic = (heading: string): boolean =>
  isGeneral(heading) ||
  isBareHeading(heading) ||
  /^about\b/i.test(heading) ||
  Boolean(readLabel(heading)?.isSynonym);

/** The name that a persona's text states, or else nothing. */
export function guessName(text: string): string {
  const heading = FIRST_HEADING.exec(text)?.[1]?.trim();
  const names = [
    [...text.matchAll(LABELLED)].find(([, label = ""]) => isName(label))?.[2],
    CALLED.exec(text)?.[1],
    heading && !isTopic(heading) ? heading : undefined,
  ];
  return names.map((name) => name?.trim()).find(Boolean) ?? "";
}
