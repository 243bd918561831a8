/** Takes off what a model wraps an answer in. Where the writer's own text has the like, it stays. */

const FENCE = /^[ \t]*(?:```|~~~)[\w-]*[ \t]*$/gm;
const PREAMBLE =
  /^((?:sure|certainly|of course|okay|ok|absolutely)(?=[!.,])|here(?:['’]s| is| are)\b(?=[^\n]*:\**\n))[^\n]*\n+/i;
/** In any language, a sentence that ends in a colon and stands over a blank line. */
const LEAD_IN = /^[^\n]{16,160}[:：]\**\n\n+/;
const SIGN_OFF =
  /\n+(?:-{3,}\n+)?\W*(let me know|I hope th|hope this|feel free to|would you like me)[^\n]*$/i;
/** An account of the work, which runs to the end of the reply. */
const ACCOUNT = new RegExp(
  String.raw`\n\n+(?:-{3,}\n+)?[*_#( ]*(${[
    String.raw`(?:key )?changes(?: made)?(?=\**:)`,
    String.raw`(?:this|these|the) (?:(?:revised|rewritten|new|shortened|expanded) (?:version|text)|version|rewrite|translation|entries)\b`,
    String.raw`(?:note(?=\**:)|I(?:['’]ve| have)? (?:made|kept|changed|added|removed|rewr\w+|shortened|expanded|translated))(?=[^\n]*\b(?:macros?|original (?:text|meaning|tone)|as requested)\b)`,
  ].join("|")}).*$`,
  "is",
);
const QUOTED = /^["“]([^"“”]+)["”]$/;

function unfenced(text: string, material: string): string {
  const fences = [...text.matchAll(FENCE)];
  const [first, last] = [fences[0], fences.at(-1)];
  if (!first || !last || material.search(FENCE) >= 0) return text;
  // The fence that was opened ahead of the first marker closes here.
  if (fences.length % 2) return (last.index ? text.slice(0, last.index) : text.slice(last[0].length)).trim();
  return first.index ? text.replace(FENCE, "").trim() : text.slice(first[0].length, last.index).trim();
}

/** `isClosed` says that a marker follows, and a model gives its account after the last of those. */
export function unwrapped(text: string, material: string, isClosed = false): string {
  // By its opening words, since the model may have reworded the rest of the writer's line.
  const isWriters = (opening: string): boolean =>
    material
      .split("\n")
      .some((line) => line.replace(/^\W+/, "").toLowerCase().startsWith(opening.toLowerCase()));
  const plain = [PREAMBLE, SIGN_OFF, ...(isClosed ? [] : [ACCOUNT])].reduce(
    (rest, pattern) => rest.replace(pattern, (found, opening) => (isWriters(opening) ? found : "")).trim(),
    text.trim(),
  );
  const bare = unfenced(plain, material);
  return /^["“„«「]/m.test(material) ? bare : bare.replace(QUOTED, "$1");
}

export const withoutSignOff = (text: string): string => text.replace(SIGN_OFF, "");

/** For a reply that has no marker to show where its text begins. */
export const withoutLeadIn = (text: string, material: string): string =>
  /[:：]\**$/m.test(material) ? text : text.replace(LEAD_IN, "");
