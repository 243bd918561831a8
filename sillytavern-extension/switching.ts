/** Works out a switch of a block or variant, with the functions that the studio uses. Edits made here are kept. */
import { isEqual, omit, pickBy } from "es-toolkit";
import { mergeWriting } from "../shared/merge/merge-writing.ts";
import { type Choice, withBlockChosen } from "../shared/persona/choice.ts";
import { injectedText, isBlockPart, joinParagraphs, textParts } from "../shared/persona/injected-text.ts";
import type { PersonaDraft } from "../shared/persona/persona.ts";
import { editThrough, resolve } from "../shared/persona/variants.ts";
import type { Menu, Receipt, Values } from "./protocol/messages.ts";
import { uneditedValues } from "./protocol/personas.ts";

/** A paragraph that was typed below the blocks is no part of the last one, and must not go off with it. */
function withAdditionsAhead(text: string, { persona, variant }: Menu): string {
  const blocks = textParts(resolve(persona, variant)).filter(isBlockPart);
  const last = blocks.at(-1)?.text.trim();
  const start = last ? text.lastIndexOf(`${last}\n`) : -1;
  const end = start + (last?.length ?? 0);
  const added = text.slice(end).trim();
  if (start < 0 || !added) return text;
  // The earlier blocks are found by counting, since they may have been edited too.
  const count = joinParagraphs(...blocks.map((part) => part.text)).split("\n\n").length;
  const paragraphs = text.slice(0, end).split("\n\n");
  return [...paragraphs.slice(0, -count), added, ...paragraphs.slice(-count)].join("\n\n");
}

/** The persona with what was typed into its description, each edit in its own section or block. */
export function asEdited(now: Values, menu: Menu): PersonaDraft {
  const copyOf = (content: string): PersonaDraft => ({ body: { name: "", content } });
  return editThrough(menu.persona, menu.variant, (plain) =>
    mergeWriting(plain, {
      base: copyOf(injectedText(plain)),
      theirs: copyOf(withAdditionsAhead(String(now.description), menu)),
      readsAlike: isEqual,
      ask: () => "theirs",
    }),
  );
}

/** Only the values in which the two variants differ are touched. */
function withLook(now: Values, { looks, variant }: Menu, wanted: string | undefined): Values {
  const lookOf = (id: string | undefined): Values => looks.find((look) => look.variant === id)?.values ?? {};
  const [from, to] = [lookOf(variant), lookOf(wanted)];
  const changed = Object.keys({ ...from, ...to }).filter((key) => !isEqual(from[key], to[key]));
  return { ...omit(now, changed), ...pickBy(to, (_, key) => changed.includes(key)) };
}

/** The persona's new values are those after the receipt's last step. */
export function withSwitch(now: Values, last: Receipt & { menu: Menu }, choice: Choice, id: string): Receipt {
  const { menu, steps } = last;
  const persona = withBlockChosen(asEdited(now, menu), choice);
  const description = injectedText(resolve(persona, choice.variant));
  const after = { ...withLook(now, menu, choice.variant), description };
  const before = { ...now, description: withAdditionsAhead(String(now.description), menu) };
  return {
    ...last,
    menu: { ...menu, persona, variant: choice.variant },
    steps: isEqual(now, uneditedValues(last))
      ? [
          ...steps.slice(0, -1),
          ...steps.slice(-1).map((step) => omit(step, ["after"])),
          { id, ...choice, after },
        ]
      : [...steps, { id, ...choice, before, after }],
  };
}
