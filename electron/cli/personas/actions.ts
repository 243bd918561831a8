import { compact, omit } from "es-toolkit";
import { displayName } from "../../../shared/library/wording.ts";
import { withAssignments } from "../../../shared/persona/assignments.ts";
import type { Block, PersonaBody } from "../../../shared/persona/persona.ts";
import { portraitsOf } from "../../../shared/persona/portraits.ts";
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

function blockNotes({ oneOfGroups }: PersonaBody, { group, shared }: Block): string {
  const notes = compact([
    group && `${oneOfGroups?.includes(group) ? "one of" : "in"} ${group}`,
    shared && "shared",
  ]);
  return notes.length ? ` (${notes.join("; ")})` : "";
}

function personaText({ id, body, text, variants, overrides, links }: ShownPersona): string {
  return [
    `${shortId(id)}  ${displayName(body.name)}`,
    ...fieldLines({ ...omit(body, ["sections"]), content: "" }),
    ...(body.blocks ?? []).map(
      (block) =>
        `    ${"Block".padEnd(17)}[${block.enabled ? "x" : " "}] ${block.label}${blockNotes(body, block)}`,
    ),
    ...portraitsOf({ body }).map(({ ref, label = "" }, index) =>
      `    ${`Portrait ${index + 1}`.padEnd(17)}[${ref === body.media?.portrait?.ref ? "x" : " "}] ${label}`.trimEnd(),
    ),
    ...(overrides?.length ? [`    ${"Overrides".padEnd(17)}${overrides.join(", ")}`] : []),
    ...variants.map(({ name }) => `    ${"Variant".padEnd(17)}${name}`),
    ...links.map(({ platform, key, variant }) => {
      const name = variants.find(({ id }) => id === variant)?.name;
      return `    ${"Link".padEnd(17)}${platform} (${key})${name ? `, for ${name}` : ""}`;
    }),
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
