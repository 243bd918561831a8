import { z } from "zod";
import { personaId } from "../persona/persona.ts";
import { call } from "./declare.ts";

export interface SharedBlock {
  shared: string;
  label: string;
  text: string;
  /** The personas that have it. */
  personas: { id: string; name: string }[];
}

/** What takes more than one persona. Everything else about blocks and variants is an edit of the draft. */
export const variantCalls = {
  "blocks.shared": call().returns<SharedBlock[]>(),
  /** Each of `others` becomes a variant of `id` under that name, with its links, and goes to the trash. */
  "variants.combine": call(
    z.object({ id: personaId, others: z.array(z.object({ id: personaId, name: z.string() })).min(1) }),
  ).returns<void>(),
  /** The variant becomes a persona of its own, with its links. Gives the new id. */
  "variants.split": call(z.object({ id: personaId, variant: z.string() })).returns<string>(),
};
