import { omit, pick } from "es-toolkit";
import { z } from "zod";
import { withBlocks } from "../persona/blocks.ts";
import { injectedParts } from "../persona/injected-text.ts";
import { type PersonaBody, type PersonaDraft, personaBody } from "../persona/persona.ts";
import { stored } from "../stored-schema.ts";

const templateBody = personaBody.pick({
  content: true,
  sections: true,
  sectionOrder: true,
  blocks: true,
  oneOfGroups: true,
});
export type TemplateBody = z.infer<typeof templateBody>;

/** A template that the user saved. */
export const ownTemplate = stored({
  id: z.uuid(),
  name: z.string().trim().min(1).max(80),
  body: templateBody,
});
export type OwnTemplate = z.infer<typeof ownTemplate>;

/** The writing alone. A shared block becomes a plain one, as a template would fall behind its edits. */
export function templateFrom(draft: PersonaDraft): TemplateBody {
  const blocks = draft.body.blocks?.map((block) => omit(block, ["shared"]));
  return {
    ...pick(draft.body, ["sectionOrder", "oneOfGroups"]),
    ...injectedParts(draft),
    ...(blocks && { blocks }),
  };
}

/** For a body with no writing yet. The blocks that it has stay. */
export function withTemplate(body: PersonaBody, template: TemplateBody): PersonaBody {
  const added = (template.blocks ?? []).map((block) => ({ ...block, id: crypto.randomUUID() }));
  const oneOfGroups = [...new Set([...(body.oneOfGroups ?? []), ...(template.oneOfGroups ?? [])])];
  const sections = template.sections ?? body.sections;
  return withBlocks({ ...body, ...template, ...(sections && { sections }), oneOfGroups }, [
    ...(body.blocks ?? []),
    ...added,
  ]);
}
