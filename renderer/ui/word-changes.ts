import { diffArrays } from "diff";

export interface Stretch {
  kind: "same" | "removed" | "added";
  text: string;
}

/** Two long and unrelated texts take quadratic time; past this they are shown as one replacing the other. */
const MAX_EDITS = 2000;

/** The diff library's own splitter knows only Latin letters, and would tear an Arabic word apart. */
const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

/** Plain text at the even places, and macros at the odd ones. */
export function splitAtMacros(text: string): string[] {
  return text.split(/(\{\{[^{}\n]*\}\})/);
}

function wordsOf(text: string): string[] {
  return splitAtMacros(text).flatMap((part, index) =>
    index % 2 ? [part] : Array.from(segmenter.segment(part), ({ segment }) => segment),
  );
}

/** Changed words with only spaces between them come out as one phrase, removed and then added. */
export function wordChanges(before: string, after: string): Stretch[] {
  const parts = diffArrays(wordsOf(before), wordsOf(after), { maxEditLength: MAX_EDITS }) ?? [
    { value: [before], added: false, removed: true },
    { value: [after], added: true, removed: false },
  ];
  const stretches: Stretch[] = [];
  let [removed, added] = ["", ""];
  const closePhrase = (): void => {
    stretches.push({ kind: "removed", text: removed }, { kind: "added", text: added });
    [removed, added] = ["", ""];
  };
  for (const [index, part] of parts.entries()) {
    const text = part.value.join("");
    const isGap = index > 0 && index < parts.length - 1 && /^ +$/.test(text);
    if (part.added || part.removed || isGap) {
      if (!part.added) removed += text;
      if (!part.removed) added += text;
    } else {
      closePhrase();
      stretches.push({ kind: "same", text });
    }
  }
  closePhrase();
  return stretches.filter(({ text }) => text);
}
