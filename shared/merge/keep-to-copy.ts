/** An app shows the base and each variant as unrelated personas, so a user there means only the one before them. */
import { counterpartOf, withBlockChanged, withBlocks } from "../persona/blocks.ts";
import { freeName } from "../persona/named.ts";
import type { Block, PersonaDraft } from "../persona/persona.ts";
import { BASE_NAME, editThrough, resolve } from "../persona/variants.ts";

const blocksIn = (draft: PersonaDraft, variant: string | undefined): Block[] =>
  resolve(draft, variant).body.blocks ?? [];

/** The lines that were put under a block's words, if nothing else changed. */
function linesAdded(before: Block, after: Block): string | undefined {
  const own = before.text.trimEnd();
  const rest = after.text.startsWith(own) ? after.text.slice(own.length) : "";
  return (/^\s*\n/.test(rest) && rest.trim()) || undefined;
}

/**
 * Takes back what merging one copy did to blocks that are also on in another variant, or in the base. A block that
 * was deleted there is only switched off. Lines added under one, in a copy that got it as text, become a new block.
 */
export function keptToCopy(
  ours: PersonaDraft,
  merged: PersonaDraft,
  { variant, theirs }: { variant?: string; theirs: PersonaDraft },
): PersonaDraft {
  const { variants = [] } = ours;
  if (!variants.length || theirs.variants) return merged;
  const others = [undefined, ...variants.map(({ id }) => id)].filter((id) => id !== variant);
  const onElsewhere = new Set(
    others.flatMap((id) => blocksIn(ours, id).flatMap((block) => (block.enabled ? block.id : []))),
  );
  const name = variants.find(({ id }) => id === variant)?.name ?? BASE_NAME;

  let draft = merged;
  for (const [index, old] of (ours.body.blocks ?? []).entries()) {
    if (!onElsewhere.has(old.id)) continue;
    const blocks = draft.body.blocks ?? [];
    const at = blocks.findIndex(({ id }) => id === old.id);
    const now = blocks[at];
    if (!now) {
      const back = withBlocks(
        { ...draft.body, oneOfGroups: ours.body.oneOfGroups },
        blocks.toSpliced(index, 0, { ...old, enabled: old.enabled && variant !== undefined }),
      );
      draft = withSwitch({ ...draft, body: back }, old.id, (id) => id !== variant && isOn(ours, id, old.id));
      continue;
    }
    const text = counterpartOf(old, theirs.body.blocks ?? []) ? undefined : linesAdded(old, now);
    if (!text) continue;
    const labels = blocks.map(({ label }) => label);
    const added = {
      id: crypto.randomUUID(),
      label: freeName(`Added to ${name}`, labels),
      text,
      enabled: variant === undefined,
    };
    const body = withBlocks(draft.body, blocks.toSpliced(at, 1, { ...now, text: old.text }, added));
    draft = withSwitch({ ...draft, body }, added.id, (id) => id === variant);
  }
  return draft;
}

function isOn(draft: PersonaDraft, variant: string | undefined, blockId: string): boolean {
  return blocksIn(draft, variant).some(({ id, enabled }) => id === blockId && enabled);
}

function withSwitch(
  draft: PersonaDraft,
  blockId: string,
  isOnIn: (variant: string) => boolean,
): PersonaDraft {
  return (draft.variants ?? []).reduce(
    (whole, { id }) =>
      editThrough(whole, id, (plain) => ({
        ...plain,
        body: withBlockChanged(plain.body, blockId, { enabled: isOnIn(id) }),
      })),
    draft,
  );
}
