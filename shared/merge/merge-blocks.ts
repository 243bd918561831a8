/** Merges the blocks that an app holds as blocks. Those that it got as text are merged with the text. */
import { blockField, blockTitle, counterpartOf, withBlocks } from "../persona/blocks.ts";
import type { Block, PersonaDraft } from "../persona/persona.ts";
import { mergeText } from "./merge-text.ts";
import { mergedList, reordered, type Sides } from "./sides.ts";
import { isSameText } from "./tokens.ts";

const SETTINGS = ["label", "enabled", "group", "outlet"] as const;

function mergeBlock(ours: Block, base: Block | undefined, theirs: Block, { ask }: Sides): Block {
  const [field, title] = [blockField(ours.id), blockTitle(ours)];
  const [edited] = mergeText({
    parts: [{ field, title, text: ours.text }],
    base: base?.text,
    theirs: theirs.text,
    ask,
  });
  const block: Block = { ...ours, text: edited?.text ?? ours.text };
  for (const key of SETTINGS) {
    if (
      theirs[key] === (base ?? ours)[key] ||
      theirs[key] === ours[key] ||
      (!base && theirs[key] === undefined)
    )
      continue;
    const shown = ({ [key]: value }: Block): string =>
      typeof value === "boolean" ? (value ? "On" : "Off") : (value ?? "");
    const isOursAlone = (base ? base[key] : undefined) === ours[key];
    if (
      isOursAlone ||
      ask({ kind: "value", fields: [field], label: title, ours: shown(ours), theirs: shown(theirs) }) ===
        "theirs"
    )
      Object.assign(block, { [key]: theirs[key] });
  }
  return block;
}

export function mergeBlocks(ours: PersonaDraft, sides: Sides): PersonaDraft {
  const [was, mine, theirs] = [sides.base, ours, sides.theirs].map((draft) => draft?.body.blocks ?? []) as [
    Block[],
    Block[],
    Block[],
  ];
  if (!was.length && !theirs.length) return ours;
  const merged = new Map(mine.map((block) => [block.id, block]));
  const takesTheirs = (block: Block, texts: { ours: string; theirs: string }): boolean =>
    sides.ask({ kind: "value", fields: [blockField(block.id)], label: blockTitle(block), ...texts }) ===
    "theirs";
  const ourIds = new Map<Block, string>();

  for (const base of was) {
    const [own, their] = [counterpartOf(base, mine, was), counterpartOf(base, theirs, was)];
    for (const block of [base, ...(their ? [their] : [])]) ourIds.set(block, own?.id ?? base.id);
    if (own && their) merged.set(own.id, mergeBlock(own, base, their, sides));
    else if (own && (isSameText(own.text, base.text) || takesTheirs(own, { ours: own.text, theirs: "" })))
      merged.delete(own.id);
    else if (
      their &&
      !isSameText(their.text, base.text) &&
      takesTheirs(their, { ours: "", theirs: their.text })
    )
      merged.set(their.id, their);
  }
  const free = mine.filter(({ id }) => ![...ourIds.values()].includes(id));
  for (const their of theirs.filter((block) => !ourIds.has(block))) {
    const own = counterpartOf(their, free, theirs);
    if (own) free.splice(free.indexOf(own), 1);
    merged.set((own ?? their).id, own ? mergeBlock(own, undefined, their, sides) : their);
  }
  const orderOf = (blocks: Block[]): string[] => blocks.flatMap((block) => ourIds.get(block) ?? []);
  const groupsOf = (draft?: PersonaDraft): string[] => draft?.body.oneOfGroups ?? [];
  const oneOfGroups = mergedList(groupsOf(sides.base), groupsOf(ours), groupsOf(sides.theirs));
  return {
    ...ours,
    body: withBlocks(
      { ...ours.body, oneOfGroups },
      reordered([...merged.values()], orderOf(was), orderOf(theirs)),
    ),
  };
}
