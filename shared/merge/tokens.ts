/** Text as the merge sees it: words, runs of white space, and single marks. Joined, they are the text again. */

/** Scripts that are written without spaces go letter by letter. A macro is one word, and so is `Label:`. */
const TOKEN =
  /\{\{[^{}\n]{1,80}\}\}|(?:(?![\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}])[\p{L}\p{N}\p{M}])+:?|\s+|./gsu;

export function tokensOf(text: string): string[] {
  return text.match(TOKEN) ?? [];
}

/** Apps change line ends and the form of accents unasked. */
export function plainForm(text: string): string {
  return text.replace(/\r\n?/g, "\n").normalize();
}

export function isSameText(one = "", other = ""): boolean {
  return plainForm(one).trim() === plainForm(other).trim();
}

export const isWord = (token: string): boolean => /[\p{L}\p{N}]/u.test(token);
export const isBlank = (token = ""): boolean => token.trim() === "";
export const endsSentence = (token = ""): boolean => /[\n.!?…。！？؟।]/.test(token);

export function startsLine(tokens: readonly string[], index: number): boolean {
  return tokens[index - 1]?.includes("\n") ?? true;
}
