/** Builds the prompt from what the lens's export really holds, so that the two cannot disagree. */

import type { LensPreview } from "../../shared/ipc/transfer.ts";
import { expandMacros, findMacros } from "../../shared/lenses/macros.ts";
import { lensFor } from "../../shared/lenses/platform-fields.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { pronounFormsOf } from "../../shared/persona/pronouns.ts";
import { outlineAround } from "../common/outline.ts";
import { plainPrompt } from "../common/plain-prompt.ts";
import { platformOf, targetFor } from "../registry.ts";
import { dryRun } from "../write/dry-run.ts";
import type { Exportable } from "../write/outgoing.ts";
import { writePersonas } from "../write/write.ts";

/** What the apps call a user with no name. */
const NO_NAME = "User";

export async function previewPersona(
  persona: Exportable,
  { lens: lensId, style, now }: { lens: string; style?: string; now: Date },
): Promise<LensPreview> {
  const lens = lensFor(lensId);
  const { body } = persona.draft;
  const draft = { ...persona.draft, body: { ...body, name: isFilled(body.name) ? body.name : NO_NAME } };
  const { rows, report, refused } = await writePersonas(
    lens.target,
    [{ ...persona, draft }],
    {},
    dryRun(now),
  );
  const [row] = rows;
  if (!row)
    return {
      raw: "",
      expanded: "",
      outline: outlineAround(),
      notes: refused.map(({ message }) => message),
      losses: [],
    };

  const { prompt = plainPrompt } = platformOf(targetFor(lens.target));
  const { macroValues, ...preview } = prompt(row, { style, draft });
  const values = { user: row.draft.body.name, ...pronounFormsOf(row.draft.body), ...macroValues };
  const expanded = expandMacros(preview.raw, lens.macros, values);
  const isFilledInChat = findMacros(expanded).some(({ spelling }) => lens.macros[spelling]);
  return {
    ...preview,
    expanded,
    notes: isFilledInChat
      ? [...preview.notes, "Macros that depend on the chat, such as {{char}}, are shown as typed."]
      : preview.notes,
    losses: report.filter(({ kind }) => kind !== "kept"),
  };
}
