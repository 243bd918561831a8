/** Takes what XML tags and bracketed lists say about a section out of a text. */
import type { SectionName } from "../persona/persona.ts";
import { readLabel } from "./section-labels.ts";

export type Collect = (section: SectionName, text: string) => void;

/** Hands a labelled value to its section. False when the label names none. */
function take(typedLabel: string, value: string, collect: Collect): boolean {
  const label = readLabel(typedLabel);
  if (!label || !value.trim()) return false;
  collect(label.section, label.isSynonym ? value.trim() : `${typedLabel.trim()}: ${value.trim()}`);
  return true;
}

const ELEMENT = /<([\p{L}][\p{L}\p{N}_ -]{0,40})((?:\s+[\w:-]+="[^"<>]*")*)>([\s\S]*?)<\/\1>/giu;

export function withoutTaggedSections(text: string, collect: Collect): string {
  return text.replace(ELEMENT, (element, tag: string, attributes: string, inner: string) => {
    const [label, value] = [tag.replaceAll("_", " "), inner.replace(/^[ \t]+/gm, "")];
    // Attributes hold words too, so an element that has some moves with its tags.
    const section = attributes ? readLabel(label)?.section : undefined;
    if (section) collect(section, element);
    if (section || take(label, value, collect)) return "";
    const rest = withoutTaggedSections(inner, collect);
    if (rest === inner) return element;
    return rest.trim() || attributes ? `<${tag}${attributes}>${rest}</${tag}>` : "";
  });
}

/** Square brackets, unless they are a Markdown link or stand inside a sentence. */
const GROUP = /\[([^[\]]+)\](?!\(| \p{Ll})/gu;
/** W++ without its square brackets: braces on lines of their own, or right after `Character("Wren")`. */
const BRACES = /(?<=^|\) ?)\{(?!\{)((?:\{\{[^{}]*\}\}|[^{}])+)\}(?=[ \t]*$)/gm;
/** Up to a semicolon or line end that is outside round brackets. */
const ITEM = /(?:\([^()]*\)|[^;\n])+[;\n]?/g;
const PAIR = /^\s*([^:=：()"]{1,48})[:=：](.*?);?\s*$/s;
/** The W++ style: `Personality("kind" + "loud")`. */
const CALL = /([\p{L}][\p{L} ]{0,40})\(((?:[^()]|\([^()]*\))*)\)[;,]?/gu;

function unquoted(list: string): string {
  return list.replace(/"\s*[+,]\s*"/g, ", ").replace(/^\s*"([^"]*)"\s*$/, "$1");
}

function withoutItem(item: string, collect: Collect): string {
  const [, label, value = ""] = PAIR.exec(item) ?? [];
  if (label) return take(label, unquoted(value), collect) ? "" : item;
  const rest = item.replace(CALL, (call, name: string, list: string) =>
    take(name, unquoted(list), collect) ? "" : call,
  );
  return rest.trim() ? rest : "";
}

export function withoutBracketedSections(text: string, collect: Collect): string {
  const withoutItems = (group: string, inner: string): string => {
    const rest = inner.replace(ITEM, (item) => withoutItem(item, collect));
    if (rest.trim() === inner.trim()) return group;
    return /[^\s{};,]/.test(rest) ? `${group[0]}${rest.trim().replace(/;$/, "")}${group.at(-1)}` : "";
  };
  return text.replace(GROUP, withoutItems).replace(BRACES, withoutItems);
}
