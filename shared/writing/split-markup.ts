/** Takes what XML tags and bracketed lists say out of a text. */
import { namesPersona, namesSomeoneElse, readLabel } from "./section-labels.ts";
import type { Sorter } from "./sorter.ts";

const ELEMENT = /<([\p{L}][\p{L}\p{N}_ -]{0,40})((?:\s+[\w:-]+="[^"<>]*")*)>([\s\S]*?)<\/\1>/giu;

export function withoutTagged(text: string, sorter: Sorter): string {
  return text.replace(ELEMENT, (element, tag: string, attributes: string, inner: string, at: number) => {
    const [label, value] = [tag.replaceAll("_", " "), inner.replace(/^[ \t]+/gm, "")];
    // `<em>` in a sentence is no topic.
    const standsAlone = /(^|[\n>])[ \t]*$/.test(text.slice(Math.max(0, at - 80), at)) && tag.length > 2;
    if (standsAlone && namesSomeoneElse(label)) {
      sorter.addBlock(label, element);
      return "";
    }
    // Attributes hold words too, so an element that has some moves with its tags.
    const section = attributes ? readLabel(label)?.section : undefined;
    if (section) sorter.addToSection(section, element);
    const makesBlocks = standsAlone && !/<\/|[:：]/.test(inner);
    if (section || (!attributes && sorter.take(label, value.trim(), { makesBlocks }))) return "";
    const rest = withoutTagged(inner, sorter);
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

/** `Mira: hair(red), personality(kind)`, or `Sister: Ada; Hair: black`. */
const SUBJECT = /^\s*([^:=：()";\n]{1,48})[:=：]/;
const isOnlyCalls = (list: string): boolean => list.includes("(") && !list.replace(CALL, "").trim();

function withoutCalls(list: string, sorter: Sorter): string {
  const makesBlocks = isOnlyCalls(list) || list.includes('("');
  const rest = list.replace(CALL, (call, name: string, values: string) =>
    sorter.take(name, unquoted(values), { makesBlocks }) ? "" : call,
  );
  return rest.trim() ? rest : "";
}

function withoutItem(item: string, sorter: Sorter): string {
  const [, label, value = ""] = PAIR.exec(item) ?? [];
  if (!label) return withoutCalls(item, sorter);
  return sorter.take(label, unquoted(value)) ? "" : item;
}

/** Whom a list of calls is about, if it starts by saying so. */
function ownerOf(inner: string): { owner: string; list: string } | undefined {
  const [head = "", owner = ""] = SUBJECT.exec(inner) ?? [];
  const list = inner.slice(head.length);
  const fitsSection = ([, name = ""]: RegExpMatchArray): boolean => readLabel(name) !== undefined;
  const isOwned =
    owner && !readLabel(owner) && isOnlyCalls(list) && [...list.matchAll(CALL)].some(fitsSection);
  return isOwned ? { owner: owner.trim(), list } : undefined;
}

export function withoutBracketed(text: string, sorter: Sorter): string {
  const owners = [...text.matchAll(GROUP)].flatMap(([, inner = ""]) => ownerOf(inner)?.owner ?? []);
  const self =
    owners.find((owner) => namesPersona(owner, sorter.name)) ??
    owners.find((owner) => !namesSomeoneElse(owner));

  const withoutItems = (group: string, inner: string): string => {
    const { owner, list = "" } = ownerOf(inner) ?? {};
    const subject = SUBJECT.exec(inner)?.[1] ?? "";
    if (owner ? owner !== self : namesSomeoneElse(subject)) {
      sorter.addBlock(subject, group);
      return "";
    }
    const rest = owner
      ? withoutCalls(list, sorter)
      : inner.replace(ITEM, (item) => withoutItem(item, sorter));
    if (owner) return rest ? `[${owner}: ${rest.trim()}]` : owner.includes("{{") ? "" : `Name: ${owner}`;
    if (rest.trim() === inner.trim()) return group;
    return /[^\s{};,]/.test(rest) ? `${group[0]}${rest.trim().replace(/;$/, "")}${group.at(-1)}` : "";
  };
  return text.replace(GROUP, withoutItems).replace(BRACES, withoutItems);
}
