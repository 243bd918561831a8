/** What a persona gives up when a part of it becomes a lorebook's entry. */
import { blockField, withBlockChanged, withBlocks } from "../persona/blocks.ts";
import { getField, setField } from "../persona/body-fields.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { editThrough, resolve } from "../persona/variants.ts";
import { PROSE_FIELDS } from "../writing/prose-fields.ts";
import type { LorebookSummary } from "./lorebook.ts";
import { withLorebook } from "./lorebook-refs.ts";

type Book = Pick<LorebookSummary, "id" | "name">;

/** Closes the gap, keeping the wider of the spaces on its two sides. */
export function joinAround(before: string, after: string): string {
  const [head, tail] = [before.trimEnd(), after.trimStart()];
  if (!head || !tail) return head + tail;
  const [left, right] = [before.slice(head.length), after.slice(0, after.length - tail.length)];
  const breaks = (gap: string): number => gap.split("\n").length;
  return head + (breaks(right) > breaks(left) || !left ? right : left) + tail;
}

/** `field` is a text's path or a block's field. In a variant, the text and the link become its overrides. */
export function withPassageMoved(
  whole: PersonaDraft,
  variant: string | undefined,
  { field, parts: [before, passage, after] }: { field: string; parts: [string, string, string] },
  book: Book,
): PersonaDraft {
  return editThrough(whole, variant, ({ body, ...draft }) => {
    const path = PROSE_FIELDS.find((other) => other === field);
    const block = body.blocks?.find(({ id }) => blockField(id) === field);
    const present = path ? getField(body, path) : block?.text;
    const plain = (text = ""): string => text.replace(/\r\n?/g, "\n");
    if (plain(present) !== plain(before + passage + after))
      throw new Error("That text has changed since it was selected, so nothing was moved.");
    // Space at the edges of the selection belongs to the text around it.
    const text = joinAround(
      before + passage.slice(0, passage.length - passage.trimStart().length),
      passage.slice(passage.trimEnd().length) + after,
    );
    const cut = path ? setField(body, path, text) : withBlockChanged(body, block?.id ?? "", { text });
    return withLorebook({ ...draft, body: cut }, book);
  });
}

/** A block belongs to every variant, so the lorebook is linked wherever it was on, and in the one on show. */
export function withBlockMoved(
  whole: PersonaDraft,
  variant: string | undefined,
  id: string,
  book: Book,
): PersonaDraft {
  const linked = [undefined, ...(whole.variants ?? []).map((other) => other.id)]
    .filter(
      (other) =>
        other === variant ||
        resolve(whole, other).body.blocks?.some((block) => block.id === id && block.enabled),
    )
    .reduce((draft, other) => editThrough(draft, other, (plain) => withLorebook(plain, book)), whole);
  return editThrough(linked, variant, (plain) => ({
    ...plain,
    body: withBlocks(
      plain.body,
      (plain.body.blocks ?? []).filter((block) => block.id !== id),
    ),
  }));
}
