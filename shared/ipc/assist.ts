import { z } from "zod";
import type { Progress, Proposal } from "../assist/proposal.ts";
import { assistRequest } from "../assist/tasks.ts";
import { personaDraft, personaId } from "../persona/persona.ts";
import { call } from "./declare.ts";

export const assistCalls = {
  /** `draft` has its variant resolved. It stores nothing, and `models.stop` makes it fail as `cancelled`. */
  "assist.propose": call(
    z.object({ job: z.uuid(), id: personaId, draft: personaDraft, request: assistRequest }),
  ).returns<Proposal>(),
};

export type AssistEvents = {
  "assist.progress": { job: string; progress: Progress };
};
