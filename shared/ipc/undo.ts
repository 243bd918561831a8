import { z } from "zod";
import { lorebookId } from "../lorebook/lorebook.ts";
import { personaId } from "../persona/persona.ts";
import { call } from "./declare.ts";

const step = z.uuid();
const ids = z.array(personaId.or(lorebookId));

/** Undo for actions that change more than a draft. Main holds the records, as the page never sees a link. */
export const undoCalls = {
  /** Notes these personas and lorebooks as they are before an action, and names the step. */
  "undo.begin": call(z.object({ ids })).returns<string>(),
  /** Notes them after it, with the ones that it `made`. Gives those that it changed. */
  "undo.end": call(z.object({ step, made: ids })).returns<string[]>(),
  "undo.take": call(z.object({ step, direction: z.enum(["undo", "redo"]) })).returns<void>(),
};
