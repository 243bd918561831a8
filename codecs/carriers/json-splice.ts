/** Changes JSON text in place. Whatever a patch does not name keeps its very characters. */
import { findNodeAtLocation, type Node, parseTree } from "jsonc-parser";
import { blankMark } from "./bytes.ts";
import { parseJson } from "./json-text.ts";
import { applyPatch, descends, type JsonPath, matchKey, type Patch } from "./patch.ts";

interface Source {
  text: string;
  lineEnd: string;
  /** One level of indent; empty in a file written on one line. */
  indent: string;
}

const endOf = (node: Node): number => node.offset + node.length;

function format({ indent, lineEnd }: Source, value: unknown, margin: string): string {
  return JSON.stringify(value, null, indent).replaceAll("\n", lineEnd + margin);
}

function marginAt(text: string, offset: number): string {
  const lineStart = Math.max(text.lastIndexOf("\n", offset), text.lastIndexOf("\r", offset)) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? "";
}

function rewrite(source: Source, node: Node, value: unknown, patch: unknown): string {
  const { text } = source;
  const children = node.children ?? [];
  const [first, second] = children;
  const last = children.at(-1);
  if (!descends(value, patch) || !first || !last) {
    const patched = applyPatch(value, patch);
    if (JSON.stringify(patched) === JSON.stringify(value)) return text.slice(node.offset, endOf(node));
    return format(source, patched, marginAt(text, node.offset));
  }

  const record = value as Record<string, unknown>;
  const changes = new Map(Object.entries(patch).map(([key, change]) => [matchKey(record, key), change]));
  const keys = children.map((child, index) =>
    String(node.type === "array" ? index : child.children?.[0]?.value),
  );
  // Of two equal keys `JSON.parse` keeps the last, so that is the one to change.
  const lastIndex = new Map(keys.map((key, index) => [key, index]));
  const lead = text.slice(node.offset + 1, first.offset);
  const members: { gap: string; text: string }[] = [];

  for (const [index, child] of children.entries()) {
    const key = keys[index] ?? "";
    const change = changes.get(key);
    if (changes.has(key) && change === undefined) continue;
    const target = node.type === "array" ? child : (child.children?.[1] ?? child);
    const isChanged = changes.has(key) && lastIndex.get(key) === index;
    members.push({
      gap: text.slice(endOf(children[index - 1] ?? child), child.offset),
      text: isChanged
        ? text.slice(child.offset, target.offset) + rewrite(source, target, record[key], change)
        : text.slice(child.offset, endOf(child)),
    });
  }

  for (const [key, change] of changes) {
    const [firstKey, firstValue] = first.children ?? [];
    if (change === undefined || lastIndex.has(key) || !firstKey || !firstValue) continue;
    const added = format(source, applyPatch(undefined, change), marginAt(text, last.offset));
    members.push({
      gap: second ? text.slice(endOf(first), second.offset) : `,${lead}`,
      text: JSON.stringify(key) + text.slice(endOf(firstKey), firstValue.offset) + added,
    });
  }

  if (!members.length) return node.type === "array" ? "[]" : "{}";
  const inner = members.map((member, index) => (index ? member.gap : "") + member.text).join("");
  return text.slice(node.offset, first.offset) + inner + text.slice(endOf(last), endOf(node));
}

/** Integer-like keys aside, both sides list their keys in the same order, so the texts can be compared. */
function checkSplice(spliced: string, expected: unknown): void {
  if (JSON.stringify(parseJson(spliced)) === JSON.stringify(expected)) return;
  throw new Error("The edited JSON did not read back as intended, so it was not written.");
}

export function spliceJson(text: string, patch: Patch): string {
  const value = parseJson(text);
  const root = parseTree(blankMark(text)) as Node;
  const source = {
    text,
    lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n",
    indent: /[\r\n]([ \t]+)\S/.exec(text)?.[1] ?? "",
  };
  const spliced = text.slice(0, root.offset) + rewrite(source, root, value, patch) + text.slice(endOf(root));
  checkSplice(spliced, applyPatch(value, patch));
  return spliced;
}

/** Gives the exact text of values, for taking a persona's part out of a file that holds much else. */
export function jsonSlicer(text: string): (path: JsonPath) => string | undefined {
  const root = parseTree(blankMark(text)) as Node;
  return (path) => {
    const node = findNodeAtLocation(root, [...path]);
    return node && text.slice(node.offset, endOf(node));
  };
}
