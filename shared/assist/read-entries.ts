import { compact, uniq, uniqBy } from "es-toolkit";
import { isSameName } from "../persona/named.ts";
import type { ProposedEntry } from "./proposal.ts";
import { badReply, breaksOff, malformed } from "./read-fields.ts";
import { labelledLines, type Reading } from "./reply-format.ts";

function entryIn(text: string): ProposedEntry | undefined {
  const { values, rest } = labelledLines(text, ["title", "keys", "keywords"]);
  const typedKeys = values.find(([label]) => label !== "title")?.[1] ?? "";
  // Between slashes a key would be a pattern, which is not the model's to write.
  const keys = uniq(
    compact(typedKeys.split(/[,;，、]/).map((key) => key.replace(/^[\s"“[/*`]+|[\s"”\]./*`]+$/g, ""))),
  );
  const title = values.find(([label]) => label === "title")?.[1] || keys[0];
  const content = rest.replace(/^[*_]*(text|content|entry|description)[*_]*:[*_\s]*/i, "");
  // What stands wholly in brackets is the hint from the form.
  const isWritten = (typed = ""): boolean => !/^(\([^()]*\))?$/.test(typed);
  return title && isWritten(title) && isWritten(content)
    ? { title, keys: keys.length ? keys : [title], content }
    : undefined;
}

/** The entries of a reply, without those whose title the persona's lore has already. */
export function readEntries({ parts, hasEnd }: Reading, known: string[]): ProposedEntry[] {
  const entries = compact(parts.map(({ tag, text }) => tag === "entry" && entryIn(text)));
  if (!entries.length && !parts.some(({ tag }) => tag === "none")) throw malformed();
  if (!hasEnd && breaksOff(entries.at(-1)?.content ?? ""))
    throw badReply("The last entry broke off in the middle of a sentence.");
  return uniqBy(entries, ({ title }) => title.toLowerCase()).filter(
    ({ title }) => !known.some((other) => isSameName(other, title)),
  );
}
