/** Roleplay is typed more loosely than Markdown is read. Each pair turns one habit into what was meant by it. */
const MENDS: [RegExp, (...found: string[]) => string][] = [
  // "* shivers *" is no list, and "*shivers *" is an action too.
  [/^\* ([^*\n]+?) *\*$/gm, (_, action) => `*${action}*`],
  [/(?<!\S)\*([^\s*][^*\n]*?) +\*(?!\S)/g, (_, action) => `*${action}*`],
  // An action may run over several paragraphs.
  [
    /^\*([^\s*][^*]*\n\n[^*]*[^\s*])\*$/gm,
    (_, action = "") => action.replace(/^[ \t]*(\S.*?)[ \t]*$/gm, "*$1*"),
  ],
  // Between a full stop and a letter, as in Japanese, an asterisk closes nothing unless the letter is an entity.
  [
    /(?<![*\\\p{L}])(\*[^\s*][^*\n]*\p{P}(?<!\*)\*)(\p{L})/gu,
    (_, action, letter = "") => `${action}&#${letter.codePointAt(0)};`,
  ],
  // A rule under a line breaks the scene, and makes no heading. A year starts no list.
  [/(?<=\S)\n(-{3,})$/gm, (_, rule) => `\n\n${rule}`],
  [/^(\d{3,})\./gm, (_, year) => `${year}\\.`],
];

const CODE = /(```.*?(?:```|$)|`[^`\n]+`)/s;

export function mendActions(text: string): string {
  const mended = (prose: string): string =>
    MENDS.reduce((sofar, [habit, meant]) => sofar.replace(habit, meant), prose);
  return text
    .split(CODE)
    .map((piece, index) => (index % 2 ? piece : mended(piece)))
    .join("");
}
