/** A site that has only a box to paste a persona into. Its limits change, so the user states them. */
import { z } from "zod";
import { stored } from "../stored-schema.ts";

export const site = stored({
  id: z.uuid(),
  name: z.string().trim().min(1).max(80),
  budget: z.number().int().positive().optional().describe("The most that its box takes"),
  unit: z.enum(["characters", "tokens"]),
  macros: z.enum(["kept", "spelled-out"]),
  layout: z.enum(["prose", "lines", "brackets"]),
});
export type Site = z.infer<typeof site>;

/** What was last copied for a site. It is part of the persona's record, and goes when that does. */
export const pasted = stored({
  site: z.string(),
  variant: z.string().optional(),
  text: z.string(),
  copiedAt: z.iso.datetime(),
});
export type Pasted = z.infer<typeof pasted>;
