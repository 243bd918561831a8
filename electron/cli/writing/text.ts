import { countOf, displayName } from "../../../shared/library/wording.ts";
import { isFilled } from "../../../shared/persona/body-fields.ts";
import { injectedText, textParts } from "../../../shared/persona/injected-text.ts";
import type { TextHit } from "../../../shared/writing/find-text.ts";
import { resolveEachId, resolveId } from "../../use-cases/personas.ts";
import { findText, replaceText, splitPersona } from "../../use-cases/writing.ts";
import { type JsonFlag, printNote, printResult, shortId, usageError } from "../output.ts";
import { withStudio } from "../with-studio.ts";

type ApplyFlags = JsonFlag & { apply?: boolean };

const NOT_APPLIED = "Nothing was changed. Add --apply to save this.";

export function split(typed: string, flags: ApplyFlags & { variant?: string }): Promise<void> {
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    const draft = await splitPersona(studio, { id, variant: flags.variant, apply: flags.apply });
    const parts = textParts(draft).filter(({ text }) => isFilled(text));
    printResult(flags, { id, body: draft.body, text: injectedText(draft) }, () =>
      parts.map(({ title, text }) => `${title}\n${text.replace(/^(?=.)/gm, "    ")}`).join("\n"),
    );
    if (!flags.apply && !flags.json) printNote(NOT_APPLIED);
  });
}

function hitLine({ hit, id, name, place, before, match, after }: TextHit, replacement: string): string {
  const words = `${before}[-${match}-]{+${replacement}+}${after}`.replace(/\s+/g, " ");
  return `${hit}  ${shortId(id)}  ${displayName(name)}, ${place}: ${words}`;
}

export function replace(
  find: string,
  replacement: string,
  typed: string[],
  {
    matchCase,
    wholeWord,
    skip = [],
    ...flags
  }: ApplyFlags & { matchCase?: boolean; wholeWord?: boolean; skip?: string[] },
): Promise<void> {
  if (!find) throw usageError("Give the text to find.");
  return withStudio(async (studio) => {
    const ids = (await resolveEachId(studio, typed)).map(([error, id]) => {
      if (!id) throw error;
      return id;
    });
    const search = { find, matchCase, wholeWord, ids: ids.length ? ids : undefined };
    const found = await findText(studio, search);
    // Its words may have changed, and it would then be replaced under its new name.
    const unknown = skip.find((name) => !found.some(({ hit }) => hit === name));
    if (unknown) throw usageError(`There is no hit ${unknown}. Run this without --skip to see the hits.`);
    const hits = found.filter(({ hit }) => !skip.includes(hit));
    const { replaced = 0, skipped = 0 } = flags.apply
      ? await replaceText(studio, { ...search, replacement, hits: hits.map(({ hit }) => hit) })
      : {};
    printResult(flags, { hits, replaced, skipped }, () =>
      hits.map((hit) => hitLine(hit, replacement)).join("\n"),
    );
    if (skipped) printNote(`warning: Left ${countOf(skipped, "hit")} where the words had changed meanwhile.`);
    if (flags.json) return;
    printNote(
      !hits.length ? "Nothing matches." : flags.apply ? `Replaced ${countOf(replaced, "hit")}.` : NOT_APPLIED,
    );
  });
}
