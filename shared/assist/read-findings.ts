import { compact, escapeRegExp, uniqBy } from "es-toolkit";
import type { Finding, Quote } from "./proposal.ts";
import { badReply, malformed } from "./read-fields.ts";
import { labelledLines, type Reading } from "./reply-format.ts";

/** Models change the case, spacing and apostrophes of what they quote. The words have to be there. */
function locate(typed: string, sources: Quote[]): Quote | undefined {
  const words = typed.replace(/^[\s"“„'‘«*.…]+|[\s"”“'’»*.…]+$/g, "");
  if (words.length < 2) return undefined;
  const loose = escapeRegExp(words)
    .replace(/\s+/g, "\\s+")
    .replace(/['’‘"“”]/g, `['’‘"“”]`);
  const pattern = new RegExp(loose, "i");
  return compact(
    sources.map((source) => {
      const text = pattern.exec(source.text)?.[0];
      return text && { ...source, text };
    }),
  )[0];
}

function findingIn(text: string, sources: Quote[]): Finding | undefined {
  const { values, rest } = labelledLines(text, ["kind", "quote", "against", "why"]);
  const said = (wanted: string): string => values.find(([label]) => label === wanted)?.[1] ?? "";
  const typed = values.filter(
    ([label, value]) =>
      (label === "quote" || label === "against") && !/^\P{L}*(none|n\/a)?\P{L}*$/iu.test(value),
  );
  const quotes = compact(typed.map(([, value]) => locate(value, sources)));
  if (!quotes.length || quotes.length < typed.length) return undefined;
  const kind = /speak|other/i.test(said("kind")) ? "speaks-for-other" : "contradiction";
  return { kind, quotes, why: said("why") || rest };
}

/** `sources` are the whole texts that may be quoted. A finding that quotes anything else is dropped. */
export function readFindings({ parts }: Reading, sources: Quote[]): { findings: Finding[]; dropped: number } {
  const claimed = parts.filter(({ tag }) => tag === "finding");
  if (!claimed.length && !parts.some(({ tag }) => tag === "none")) throw malformed();
  const findings = compact(claimed.map(({ text }) => findingIn(text, sources)));
  if (claimed.length && !findings.length) throw badReply("The reply quoted words that are not in the text.");
  return {
    findings: uniqBy(findings, ({ kind, quotes }) => JSON.stringify([kind, quotes])),
    dropped: claimed.length - findings.length,
  };
}
