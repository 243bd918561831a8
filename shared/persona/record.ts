import { z } from "zod";
import { pasted } from "../lenses/site.ts";
import { stored } from "../stored-schema.ts";
import { link } from "./link.ts";
import { personaBody, personaDraft, personaId } from "./persona.ts";

/** The user's own say on the image board, by each file's path within its folder. */
export const boardChoices = stored({
  leftOut: z.array(z.string()).optional(),
  roles: z.record(z.string(), z.string()).optional(),
  order: z.array(z.string()).optional(),
});

export const canonicalPersona = personaDraft.extend({
  /** The library format that it was written in. */
  schemaVersion: z.string(),
  kind: z.literal("persona"),
  id: personaId,
  /** The ids of personas that were merged into this one. Our own cards and sends still name them. */
  formerIds: z.array(personaId).optional(),
  /** The id that it was duplicated from. */
  copiedFrom: personaId.optional(),
  profiles: z.record(z.string(), personaBody.partial()).optional(),
  links: z.array(link).optional(),
  pasted: z.array(pasted).optional(),
  notes: z
    .array(stored({ id: z.string(), text: z.string(), at: z.string(), by: z.string().optional() }))
    .optional(),
  tags: z.array(z.string()),
  folder: z.string().optional(),
  favourite: z.boolean(),
  imagesDir: z.string().optional(),
  boardChoices: boardChoices.optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type CanonicalPersona = z.infer<typeof canonicalPersona>;
