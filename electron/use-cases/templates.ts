/** Starting points for a persona: the user's own, and those that are built in. */
import { randomUUID } from "node:crypto";
import { z } from "zod";
import { writingCalls } from "../../shared/ipc/writing.ts";
import { isSameName } from "../../shared/persona/named.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { templateFrom, withTemplate } from "../../shared/writing/own-template.ts";
import { TEMPLATES } from "../../shared/writing/templates.ts";
import { templates } from "../library/presets.ts";
import { createPersona } from "./personas.ts";
import { defineUseCase } from "./use-case.ts";

/** `template` is its name or id, and `name` is for what is made of it. */
const naming = z.object({ template: z.string(), name: z.string() });

/** The user's own. */
export const listTemplates = defineUseCase(z.void(), ({ library }) => templates.list(library));

export const saveTemplate = defineUseCase(writingCalls["templates.save"].input, ({ library }, template) =>
  templates.save(library, template),
);

/** One of the user's own wins over a built-in namesake. Gives the new persona's id. */
export const createFromTemplate = defineUseCase(
  naming.extend({ firstPerson: z.boolean().optional() }),
  async (studio, { template, name, firstPerson }) => {
    const builtIn = TEMPLATES.find(({ label }) => isSameName(label, template));
    const body =
      (await templates.find(studio.library, template))?.body ??
      builtIn?.[firstPerson ? "firstPerson" : "body"] ??
      (await templates.require(studio.library, template)).body;
    return createPersona(studio, { draft: { body: withTemplate({ name, content: "" }, body) } });
  },
);

export const saveAsTemplate = defineUseCase(
  z.object({ id: personaId, variant: z.string().optional(), name: z.string() }),
  async (studio, { id, variant, name }) => {
    const body = templateFrom(resolve(await studio.library.get(id), variant));
    const template = { id: randomUUID(), name, body };
    await saveTemplate(studio, template);
    return template;
  },
);

export const renameTemplate = defineUseCase(naming, async (studio, { template, name }) => {
  const renamed = { ...(await templates.require(studio.library, template)), name };
  await saveTemplate(studio, renamed);
  return renamed;
});

export const readTemplate = defineUseCase(z.string(), ({ library }, name) =>
  templates.require(library, name),
);

export const deleteTemplate = defineUseCase(
  writingCalls["templates.delete"].input,
  async ({ library }, { name }) => templates.remove(library, (await templates.require(library, name)).id),
);
