import { omit } from "es-toolkit";
import { displayName } from "../../../shared/library/wording.ts";
import { withAssignments } from "../../../shared/persona/assignments.ts";
import {
  createPersona,
  resolveId,
  type ShownPersona,
  setFields,
  showPersona,
} from "../../use-cases/personas.ts";
import type { Studio } from "../../use-cases/use-case.ts";
import { fieldLines } from "../field-lines.ts";
import { type JsonFlag, printResult, shortId } from "../output.ts";
import { parseAssignments } from "../parse-assignments.ts";
import { withStudio } from "../with-studio.ts";

export type ShowFlags = JsonFlag & { variant?: string };

function personaText({ id, body, text, variants, links }: ShownPersona): string {
  return [
    `${shortId(id)}  ${displayName(body.name)}`,
    ...fieldLines({ ...omit(body, ["sections"]), content: "" }),
    ...(body.blocks ?? []).map(
      ({ label, enabled }) => `    ${"Block".padEnd(17)}[${enabled ? "x" : " "}] ${label}`,
    ),
    ...variants.map(({ name }) => `    ${"Variant".padEnd(17)}${name}`),
    ...links.map(({ platform, key }) => `    ${"Link".padEnd(17)}${platform} (${key})`),
    ...(text ? ["", text] : []),
  ].join("\n");
}

/** Does `work`, and prints the persona whose id it returns. */
export function showing(flags: ShowFlags, work: (studio: Studio) => Promise<string>): Promise<void> {
  return withStudio(async (studio) =>
    printResult(
      flags,
      await showPersona(studio, { id: await work(studio), variant: flags.variant }),
      personaText,
    ),
  );
}

export function create(name: string, fields: string[], flags: JsonFlag): Promise<void> {
  const draft = withAssignments(
    { body: { name, content: "" } },
    parseAssignments([`name=${name}`, ...fields]),
  );
  return showing(flags, (studio) => createPersona(studio, { draft }));
}

export function set(typed: string, fields: string[], flags: ShowFlags): Promise<void> {
  const assignments = parseAssignments(fields);
  return showing(flags, async (studio) => {
    const id = await resolveId(studio, typed);
    await setFields(studio, { id, variant: flags.variant, assignments });
    return id;
  });
}

export function show(typed: string, flags: ShowFlags): Promise<void> {
  return showing(flags, (studio) => resolveId(studio, typed));
}
