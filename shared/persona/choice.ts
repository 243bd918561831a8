/** What a player switches in the middle of a chat. */
import { withBlockChanged } from "./blocks.ts";
import type { PersonaDraft } from "./persona.ts";
import { editThrough } from "./variants.ts";

export interface Choice {
  /** The variant in use from then on; absent for the base. */
  variant?: string;
  /** A block that was switched in it. */
  block?: { id: string; enabled: boolean };
}

export function withBlockChosen(draft: PersonaDraft, { variant, block }: Choice): PersonaDraft {
  if (!block) return draft;
  return editThrough(draft, variant, (plain) => ({
    ...plain,
    body: withBlockChanged(plain.body, block.id, { enabled: block.enabled }),
  }));
}
