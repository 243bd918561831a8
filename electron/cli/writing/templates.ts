import { TEMPLATES } from "../../../shared/writing/templates.ts";
import { resolveId, showPersona } from "../../use-cases/personas.ts";
import {
  createFromTemplate,
  deleteTemplate,
  listTemplates,
  readTemplate,
  renameTemplate,
  saveAsTemplate,
} from "../../use-cases/templates.ts";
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
    const id = await createFromTemplate(studio, { template: typed, name, firstPerson: flags.firstPerson });
    printResult(flags, await showPersona(studio, { id }), ({ text }) => `${shortId(id)}  ${name}\n\n${text}`);
  });
}

export function save(typed: string, name: string, flags: JsonFlag & { variant?: string }): Promise<void> {
  return withStudio(async (studio) => {
    const id = await resolveId(studio, typed);
    const template = await saveAsTemplate(studio, { id, variant: flags.variant, name });
    printResult(flags, template, () => `Saved the template “${name}”.`);
  });
}

export function rename(typed: string, name: string, flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) => {
    const template = await renameTemplate(studio, { template: typed, name });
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
