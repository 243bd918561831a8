/** Builds the prompt from what the lens's export really holds, so that the two cannot disagree. */

import type { LensPreview } from "../../shared/ipc/transfer.ts";
import { type Loss, lossOf } from "../../shared/lenses/losses.ts";
import { expandMacros, findMacros } from "../../shared/lenses/macros.ts";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { spellOutPronouns } from "../../shared/lenses/pronoun-macros.ts";
import { type FieldPath, isFilled } from "../../shared/persona/body-fields.ts";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { pronounFormsOf } from "../../shared/persona/pronouns.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { outlineAround } from "../common/outline.ts";
import { plainPrompt } from "../common/plain-prompt.ts";
import { platformOf, targetFor } from "../registry.ts";
import { dryRun } from "../write/dry-run.ts";
import type { Exportable } from "../write/outgoing.ts";
import type { PictureSource } from "../write/portrait.ts";
import { writePersonas } from "../write/write.ts";

interface PreviewOptions extends Partial<Pick<PictureSource, "portraitInfo">> {
  lens: string;
  style?: string;
  now: Date;
}

/** What the apps call a user with no name. */
const NO_NAME = "User";

/** Written for the model, and yet no part of the injected text. */
const BESIDE_THE_TEXT: readonly string[] = [
  "traits",
  "identity.age",
  "identity.height",
  "identity.pronouns",
  "identity.pronounSet",
  "chatInjection.wrapper",
] satisfies FieldPath[];

/** All shows the one text, while its export, our own card, keeps every field. */
function asForOneText(loss: Loss, { sendsDetails }: PersonaDraft): Loss {
  const { persona, field, label } = loss;
  const isSent = sendsDetails && field !== "chatInjection.wrapper";
  return BESIDE_THE_TEXT.includes(field) && !isSent
    ? lossOf(persona, field, label, { reason: "not-in-text" })
    : loss;
}

export async function previewPersona(
  persona: Exportable,
  { lens: lensId, style, now, portraitInfo }: PreviewOptions,
): Promise<LensPreview> {
  const lens = lensFor(lensId);
  const { body } = persona.draft;
  const draft = {
    ...resolve(persona.draft),
    body: { ...body, name: isFilled(body.name) ? body.name : NO_NAME },
  };
  const { rows, report, refused } = await writePersonas(
    lens.target,
    [{ ...persona, draft }],
    {},
    dryRun(now, portraitInfo),
  );
  const [row] = rows;
  if (!row)
    return {
      raw: "",
      expanded: "",
      outline: outlineAround(),
      notes: refused.map(({ message }) => message),
      losses: [],
      isWhole: false,
    };

  const { prompt = plainPrompt } = platformOf(targetFor(lens.target));
  const { macroValues, ...preview } = prompt(row, { style, draft });
  const values = { user: row.draft.body.name, ...pronounFormsOf(row.draft.body), ...macroValues };
  const isAll = lens.id === "full";
  // With no app to fill them in, the studio does.
  const expanded = expandMacros(
    isAll ? spellOutPronouns(preview.raw, row.draft.body) : preview.raw,
    lens.macros,
    values,
  );
  const isFilledInChat = findMacros(expanded).some(({ spelling }) => lens.macros[spelling]);
  const losses = (isAll ? report.map((loss) => asForOneText(loss, draft)) : report).filter(
    ({ kind }) => kind !== "kept",
  );
  return {
    ...preview,
    expanded,
    notes: isFilledInChat
      ? [...preview.notes, "Macros that depend on the chat, such as {{char}}, are shown as typed."]
      : preview.notes,
    losses,
    isWhole: !isAll && !losses.some(({ kind }) => kind === "dropped"),
  };
}
