/** Takes the members of a JSON object out of a text. */
import { upperFirst } from "es-toolkit";
import { type Node, type ParseError, parseTree } from "jsonc-parser";
import { isGeneral, namesPersona } from "./section-labels.ts";
import type { Sorter } from "./sorter.ts";

const ALONE = /^\s*(?:```(?:json)?\n)?(\{\s*"[\s\S]*\})(?:\n```)?\s*$/;
const AMONG_PROSE = /^(?:```(?:json)?\n)?(\{ ?"[^\n]*\}|\{\n[\s\S]*?\n\})(?:\n```)?$/gm;

/** From the tree, as `JSON.parse` would drop the first of two equal keys and respell numbers. */
function membersOf({ children = [] }: Node): [label: string, value: Node][] {
  return children.map(({ children: [key, value] = [] }) => [
    upperFirst(String(key?.value).replace(/_|(?<=\p{Ll})(?=\p{Lu})/gu, " ")),
    value as Node,
  ]);
}

function inWords(node: Node, json: string, indent = ""): string {
  if (node.type === "string") return node.value;
  if (node.type === "array")
    return (node.children ?? []).map((item) => inWords(item, json, indent)).join(", ");
  if (node.type !== "object") return json.slice(node.offset, node.offset + node.length);
  const line = ([label, value]: [string, Node]): string =>
    `\n${indent}${label}:${value.type === "object" ? "" : " "}${inWords(value, json, `${indent}  `)}`;
  return membersOf(node).map(line).join("");
}

/** The lines that stay in the text. */
function sorted(object: Node, json: string, sorter: Sorter): string[] {
  return membersOf(object).flatMap(([label, node]) => {
    const isOwnName = namesPersona(label, sorter.name) && !isGeneral(label);
    if (node.type === "object" && (isOwnName || isGeneral(label)))
      return [...(isOwnName ? [`Name: ${label}`] : []), ...sorted(node, json, sorter)];
    const value = inWords(node, json);
    if (sorter.take(label, value)) return [];
    return isGeneral(label) ? value : `${label}: ${value}`;
  });
}

function linesOf(object: Node, json: string): string[] {
  return membersOf(object).flatMap(([label, node]) => {
    if (node.type === "null") return [];
    if (node.type === "object" && isGeneral(label)) return linesOf(node, json);
    return `${label}:${node.type === "object" ? "" : " "}${inWords(node, json, "  ")}`;
  });
}

/** A JSON object as `Label: value` lines, with every word of it. */
export function asLabelledLines(json: string): string {
  return linesOf(parseTree(json) as Node, json).join("\n");
}

export function withoutJson(text: string, sorter: Sorter): string {
  const without = (whole: string, json: string): string => {
    const errors: ParseError[] = [];
    const root = parseTree(json, errors, { allowTrailingComma: true, disallowComments: true });
    return root?.type === "object" && !errors.length ? sorted(root, json, sorter).join("\n") : whole;
  };
  const rest = text.replace(ALONE, without);
  return rest === text ? text.replace(AMONG_PROSE, without) : rest;
}
