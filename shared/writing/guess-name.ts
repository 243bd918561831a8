const NAME_LINES = [
  /^[\s*#[]*name\W*[:=][\s*"]*([^\n\]";*]{1,60})/im,
  // W++, such as `[Character("Mira Vane")`.
  /\b(?:name|character|persona|user)\s*\(\s*"([^\n"]{1,60})"/i,
  /^\s*#[ \t]+(?!(?:appearance|body|personality|quirks|history|background|about|persona)\b)([^\n]{1,60})(?:\n|$)/i,
];

/** The name that a pasted persona states, or else nothing. */
export function guessName(text: string): string {
  return NAME_LINES.map((line) => line.exec(text)?.[1]?.trim()).find(Boolean) ?? "";
}
