import { CST, type Document, isAlias, isMap, isNode, isScalar, isSeq, Lexer, parseDocument } from "yaml";
import { StudioError } from "../../shared/studio-error.ts";
import { applyPatch, matchKey, type Patch } from "./patch.ts";

const SLIPS: [RegExp, string][] = [
  [/^---/, "a second document starts here, and each needs a file of its own"],
  [/^\w+:\u00a0/, "a no-break space follows the colon, where a plain space must be"],
  [/^\w+: +([{[*]|[^"'].*: )/, "text that starts with a bracket or holds a colon needs quotes around it"],
];

function parseYamlDocument(text: string): Document {
  // Every scalar is text: a persona may be called No, or 007. A lone CR ends a line in YAML too.
  const document = parseDocument(text.replace(/\r(?!\n)/g, "\n"), {
    schema: "failsafe",
    customTags: ["null"],
    uniqueKeys: false,
  });
  const [error] = document.errors;
  if (!error) return document;
  const line = error.linePos?.[0].line ?? 1;
  const typed = text.split(/\r\n?|\n/)[line - 1] ?? "";
  const cause = SLIPS.find(([slip]) => slip.test(typed))?.[1] ?? error.message.split(/ at line \d|\n/)[0];
  throw new StudioError("bad-yaml", `The YAML is broken on line ${line}: ${cause}.`);
}

export function parseYaml(text: string): unknown {
  return parseYamlDocument(text).toJS();
}

function commentsIn(text: string): string[] {
  const comments = [...new Lexer().lex(text)].filter(
    (token, index, all) => token.startsWith("#") && all[index - 1] !== CST.SCALAR,
  );
  return comments.map((comment) => comment.replace(/^#+/, "").trim()).filter(Boolean);
}

/**
 * A sheet as JSON that has every word of it: a repeated key stays, and so does a # in a value's line that has
 * no space after it, as in a colour. `comments` are the others.
 */
export function yamlInFull(text: string): { json: string; comments: string[] } {
  const document = parseYamlDocument(text);
  const comments = commentsIn(text);
  const asJson = (node: unknown): string => {
    if (isSeq(node)) return `[${node.items.map(asJson)}]`;
    if (isMap(node))
      return `{${node.items.map(({ key, value }) => `${JSON.stringify(String(key))}:${asJson(value)}`)}}`;
    if (isAlias(node)) return JSON.stringify(node.toJS(document));
    if (!isScalar(node)) return "null";
    const [aside = ""] = node.comment?.split("\n") ?? [];
    const index = comments.indexOf(aside.trim());
    if (index < 0 || /^\s/.test(aside)) return JSON.stringify(node.value);
    comments.splice(index, 1);
    return JSON.stringify(`${node.value ?? ""} #${aside}`.trim());
  };
  return { json: asJson(document.contents), comments };
}

/** JSON's quoting is valid YAML, once the characters that YAML 1.1 refuses or folds are escaped too. */
export function quoteYaml(value: unknown): string {
  const escaped = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value).replace(/[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g, escaped);
}

function setValue(text: string, wanted: string, value: unknown): string {
  const document = parseYamlDocument(text);
  const key = matchKey(document.toJS(), wanted);
  const pairs = isMap(document.contents) ? document.contents.items : [];
  const node = pairs.findLast((pair) => String(pair.key) === key)?.value;
  if (isNode(node) && node.range) {
    const [start, end] = node.range;
    // A block scalar's range takes in its line end, and an empty value may sit right against its colon.
    const before = text.slice(0, start).replace(/:$/, ": ");
    return before + quoteYaml(value) + text.slice(start + text.slice(start, end).trimEnd().length);
  }
  const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? "\n";
  return `${text}${/[\r\n]$/.test(text) ? "" : lineEnd}${key}: ${quoteYaml(value)}${lineEnd}`;
}

/** Sets top-level values in place; comments and the other values keep their characters. */
export function spliceYaml(text: string, patch: Patch): string {
  const spliced = Object.entries(patch).reduce((yaml, [key, value]) => setValue(yaml, key, value), text);
  if (JSON.stringify(parseYaml(spliced)) === JSON.stringify(applyPatch(parseYaml(text), patch)))
    return spliced;
  throw new Error("The edited YAML did not read back as intended, so it was not written.");
}
