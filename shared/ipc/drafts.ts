import { z } from "zod";
import { personaDraft, personaId } from "../persona/persona.ts";
import { call } from "./declare.ts";
import { patchedLorebook } from "./lorebooks.ts";

const edit = z.object({
  id: personaId,
  draft: personaDraft,
  /** The revision that the edit started from. */
  revision: z.string(),
});
export type Edit = z.infer<typeof edit>;
export type LorebookEdit = z.infer<typeof patchedLorebook>;

/** Main holds a copy of whatever is typed but not yet saved, so that it outlives a crash of the page. */
export const draftCalls = {
  "draft.hold": call(edit).returns<void>(),
  "draft.release": call(z.object({ id: personaId })).returns<void>(),
  "draft.held": call().returns<Edit[]>(),
  "draft.holdLorebook": call(patchedLorebook).returns<void>(),
  "draft.heldLorebooks": call().returns<LorebookEdit[]>(),
};
