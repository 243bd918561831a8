import { z } from "zod";
import type { Lorebook, LorebookSummary } from "../lorebook.ts";
import type { Loss } from "../losses.ts";
import { blobHash, type PromptExtra, personaDraft, personaId } from "../persona.ts";
import type { PromptPreview } from "../preview.ts";
import { call } from "./declare.ts";

export interface LensPreview extends PromptPreview {
  /** What the lens's own export does not simply keep. */
  losses: Loss[];
}

/** What the source file holds beyond the body. It goes back to that app, and to no other. */
export interface KeptForSource {
  app: string;
  fileName: string;
  promptExtras: PromptExtra[];
  values: { key: string; value: string }[];
}

export const transferCalls = {
  "preview.build": call(
    z.object({ id: personaId, draft: personaDraft, lens: z.string(), style: z.string().optional() }),
  ).returns<LensPreview>(),
  "source.kept": call(z.object({ id: personaId })).returns<KeptForSource | null>(),
  "lorebook.list": call().returns<LorebookSummary[]>(),
  "lorebook.read": call(z.object({ id: blobHash })).returns<Lorebook>(),
  /** Asks for a lorebook file and stores it; null when the user cancels. */
  "lorebook.pick": call().returns<LorebookSummary | null>(),
};

export type TransferEvents = Record<never, never>;
