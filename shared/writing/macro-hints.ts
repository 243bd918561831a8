import { escapeRegExp } from "es-toolkit";
import { expandMacros, findMacros, type Macro } from "../lenses/macros.ts";
import { type Lens, lensFor } from "../lenses/platform-fields.ts";
import { casedFor, pronounStandIn } from "../lenses/pronoun-macros.ts";
import { type FieldPath, getField, setField } from "../persona/body-fields.ts";
import type { PersonaDraft } from "../persona/persona.ts";
import { pronounFormsOf } from "../persona/pronouns.ts";
import type { Hint } from "./hint.ts";
import { PROSE_FIELDS } from "./prose-fields.ts";

const EVERY_MACRO = lensFor("full").macros;
const MAX_HINTS = 3;
/** `{user}`, which no app expands. */
const SINGLE_BRACES = /(?<!\{)\{(user|char)\}(?!\})/gi;

function rewritten(draft: PersonaDraft, rewrite: (text: string) => string): PersonaDraft {
  const paths = [...PROSE_FIELDS, "chatInjection.wrapper"] satisfies FieldPath[];
  const body = paths.reduce((body, path) => {
    const text = getField(body, path);
    return text ? setField(body, path, rewrite(text)) : body;
  }, draft.body);
  const blocks = body.blocks?.map((block) => ({ ...block, text: rewrite(block.text) }));
  return { ...draft, body: { ...body, ...(blocks && { blocks }) } };
}

/** The same thing in this app's spelling, or else in plain words; undefined when it has no fixed meaning. */
function standIn({ text, spelling }: Macro, draft: PersonaDraft, lens: Lens): string | undefined {
  const meaning = EVERY_MACRO[spelling];
  if (!meaning || meaning === "run-time") return undefined;
  if (meaning === "user" || meaning === "char")
    return Object.keys(lens.macros).find((known) => lens.macros[known] === meaning);
  return expandMacros(text, EVERY_MACRO, pronounFormsOf(draft.body));
}

function replacementHint(
  typed: string,
  replacement: string | undefined,
  lens: Lens,
  exported?: string,
): Hint {
  const subject =
    lens.macros === EVERY_MACRO ? "No app here is known to expand" : `${lens.label} will not expand`;
  const label = !replacement
    ? "Remove it"
    : replacement.trim()
      ? `Write “${replacement}”`
      : "Use a line break";
  // `{user}` also stands inside every `{{user}}`, which has to stay as it is.
  const guard = /^\{\w/.test(typed) ? "(?<!\\{)" : "";
  const pattern = new RegExp(guard + escapeRegExp(typed), "g");
  // Only a pronoun is exported as something else.
  const written = (text: string, from: number): string =>
    exported ? casedFor(replacement ?? "", text, { from }) : (replacement ?? "");
  return {
    id: `macro ${typed}`,
    message: exported
      ? `${lens.label} has no ${typed}, so it gets “${exported}” in its place.`
      : `${subject} ${typed}, so the model would read it as typed.`,
    fix: {
      label,
      apply: (draft) =>
        rewritten(draft, (text) => text.replace(pattern, (_typed, from: number) => written(text, from))),
    },
  };
}

export function macroHints(draft: PersonaDraft, lens: Lens): Hint[] {
  const text = [
    ...PROSE_FIELDS.map((path) => getField(draft.body, path)),
    ...(draft.body.blocks ?? []).filter(({ enabled }) => enabled).map((block) => block.text),
    draft.body.chatInjection?.wrapper,
  ].join("\n");
  const replacements = new Map<string, string | undefined>();
  for (const [typed] of text.matchAll(SINGLE_BRACES)) replacements.set(typed, `{${typed.toLowerCase()}}`);
  for (const macro of findMacros(text)) {
    if (!lens.macros[macro.spelling]) replacements.set(macro.text, standIn(macro, draft, lens));
  }
  return [...replacements]
    .slice(0, MAX_HINTS)
    .map(([typed, replacement]) =>
      replacementHint(
        typed,
        replacement,
        lens,
        pronounStandIn(findMacros(typed)[0]?.spelling ?? "", lens.macros, draft.body),
      ),
    );
}
