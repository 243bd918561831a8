import { randomUUID } from "node:crypto";
import { isSameName } from "../../../shared/persona/named.ts";
import { resolve } from "../../../shared/persona/variants.ts";
import { templateFrom, withTemplate } from "../../../shared/writing/own-template.ts";
import { TEMPLATES } from "../../../shared/writing/templates.ts";
import { createPersona, readPersona, resolveId, showPersona } from "../../use-cases/personas.ts";
import { deleteTemplate, listTemplates, readTemplate, saveTemplate } from "../../use-cases/writing.ts";
import { type JsonFlag, printResult, shortId, usageError } from "../output.ts";
import { withStudio } from "../with-studio.ts";

export function list(flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) => {
    const all = [
      ...(await listTemplates(studio, undefined)).map(({ name, body }) => ({ name, isOwn: true, body })),
      ...TEMPLATES.map(({ label, body }) => ({ name: label, isOwn: false, body })),
    ];
    printResult(flags, all, () =>
      all.map(({ name, isOwn }) => (isOwn ? name : `${name} (built in)`)).join("\n"),
    );
  });
}

export function use(typed: string, name: string, flags: JsonFlag & { firstPerson?: boolean }): Promise<void> {
  if (!name.trim()) throw usageError("A persona's name cannot be empty.");
  return withStudio(async (studio) => {
    const own = (await listTemplates(studio, undefined)).find((template) => isSameName(template.name, typed));
    const builtIn = TEMPLATES.find(({ label }) => isSameName(label, typed))?.[
      flags.firstPerson ? "firstPerson" : "body"
    ];
    const template = own?.body ?? builtIn ?? (await readTemplate(studio, typed)).body;
    const id = await createPersona(studio, {
      draft: { body: withTemplate({ name, content: "" }, template), sendsDetails: true },
    });
    printResult(flags, await showPersona(studio, { id }), ({ text }) => `${shortId(id)}  ${name}\n\n${text}`);
  });
}

export function save(typed: string, name: string, flags: JsonFlag & { variant?: string }): Promise<void> {
  return withStudio(async (studio) => {
    const persona = await readPersona(studio, { id: await resolveId(studio, typed) });
    const template = { id: randomUUID(), name, body: templateFrom(resolve(persona, flags.variant)) };
    await saveTemplate(studio, template);
    printResult(flags, template, () => `Saved the template “${name}”.`);
  });
}

export function rename(typed: string, name: string, flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) => {
    const template = { ...(await readTemplate(studio, typed)), name };
    await saveTemplate(studio, template);
    printResult(flags, template, () => `Renamed it to “${name}”.`);
  });
}

export function remove(typed: string, flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) => {
    const template = await readTemplate(studio, typed);
    await deleteTemplate(studio, { name: template.id });
    printResult(flags, template, ({ name }) => `Deleted the template “${name}”.`);
  });
}
