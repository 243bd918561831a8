/** The texts that writing help can change, each named as its control is in the editor. */
import { blockField, blockTitle, findBlock, withBlockChanged } from "../persona/blocks.ts";
import { FIELD_LABELS, getField, setField } from "../persona/body-fields.ts";
import { isSameName } from "../persona/named.ts";
import type { Block, PersonaBody } from "../persona/persona.ts";
import { StudioError } from "../studio-error.ts";
import { PROSE_FIELDS } from "../writing/prose-fields.ts";

const PATHS = ["name", "identity.tagline", ...PROSE_FIELDS] as const;
/** Only a draft writes the name, and only where there is none. */
const OFFERED = PATHS.filter((path) => path !== "name");

const pathOf = (field: string): (typeof PATHS)[number] | undefined => PATHS.find((path) => path === field);

export const isOneLine = (field: string): boolean => field === "name" || field === "identity.tagline";

export const blockAt = ({ blocks }: PersonaBody, field: string): Block | undefined =>
  blocks?.find(({ id }) => blockField(id) === field);

export const fieldsOf = ({ blocks = [] }: PersonaBody): string[] => [
  ...OFFERED,
  ...blocks.map(({ id }) => blockField(id)),
];

/** Undefined for a block that is gone. */
export function textAt(body: PersonaBody, field: string): string | undefined {
  const path = pathOf(field);
  return path ? (getField(body, path) ?? "") : blockAt(body, field)?.text;
}

export function titleAt(body: PersonaBody, field: string): string {
  const [path, block] = [pathOf(field), blockAt(body, field)];
  return path ? FIELD_LABELS[path] : block ? blockTitle(block) : "A block";
}

export function withTexts(body: PersonaBody, texts: Record<string, string>): PersonaBody {
  return Object.entries(texts).reduce((changed, [field, text]) => {
    const [path, block] = [pathOf(field), blockAt(changed, field)];
    if (path) return setField(changed, path, text);
    return block ? withBlockChanged(changed, block.id, { text }) : changed;
  }, body);
}

/** The field that a person meant by its path or its label, in any letter case. */
export function findField(body: PersonaBody, typed: string): string {
  const path = OFFERED.find((known) => isSameName(known, typed) || isSameName(FIELD_LABELS[known], typed));
  if (path) return path;
  const label = typed.replace(/^blocks\./i, "");
  if (label !== typed || body.blocks?.some((block) => isSameName(block.label, label)))
    return blockField(findBlock(body, label).id);
  throw new StudioError(
    "usage",
    `Writing help has no field “${typed}”. The fields are ${OFFERED.join(", ")} and blocks.LABEL.`,
  );
}
