import type { PersonaBody } from "./persona.ts";

/** Every field of a body by its path, with the name that people see. */
export const FIELD_LABELS = {
  name: "Name",
  brief: "Brief",
  content: "Text",
  "sections.appearance": "Appearance",
  "sections.body": "Body",
  "sections.personality": "Personality",
  "sections.quirks": "Quirks",
  "sections.history": "History",
  sectionOrder: "Section order",
  traits: "Traits",
  "identity.tagline": "Tagline",
  "identity.age": "Age",
  "identity.height": "Height",
  "identity.pronouns": "Pronouns",
  "identity.pronounSet": "Pronoun set",
  "presentation.signatureColor": "Signature colour",
  "presentation.colors": "Palette",
  "presentation.imageUrl": "Image URL",
  knowledgeRefs: "Lorebooks",
  rating: "Rating",
  "chatInjection.position": "Placement",
  "chatInjection.depth": "Depth",
  "chatInjection.role": "Role",
  "chatInjection.wrapper": "Wrapper",
  "attribution.creator": "Creator",
  "attribution.version": "Version",
  "attribution.createdAt": "Date created",
  "attribution.source": "Source",
  "media.portrait": "Portrait",
} as const;

export type FieldPath = keyof typeof FIELD_LABELS;
export const FIELD_PATHS = Object.keys(FIELD_LABELS) as FieldPath[];

type Member<Group, Key> = Key extends keyof Group ? Group[Key] : never;
export type FieldValue<Path extends FieldPath> = Path extends `${infer Group}.${infer Key}`
  ? Member<NonNullable<Member<PersonaBody, Group>>, Key> | undefined
  : Member<PersonaBody, Path>;

type Fields = Record<string, unknown>;

export function getField<Path extends FieldPath>(body: PersonaBody, path: Path): FieldValue<Path> {
  const value = path.split(".").reduce<unknown>((parent, key) => (parent as Fields | undefined)?.[key], body);
  return value as FieldValue<Path>;
}

/** Whether a value says anything: blank text, and lists or objects of nothing but that, do not. */
export function isFilled(value: unknown): boolean {
  if (typeof value === "string") return value.trim() !== "";
  if (typeof value === "object" && value !== null) return Object.values(value).some(isFilled);
  return value !== undefined && value !== null;
}

function withMember(parent: Fields, key: string, value: unknown): Fields {
  const { [key]: _replaced, ...others } = parent;
  const isCleared =
    value === undefined || value === "" || (typeof value === "object" && !Object.keys(value ?? {}).length);
  return isCleared ? others : { ...parent, [key]: value };
}

/**
 * A copy of the body with one field set. Clearing removes the key, and its group once that is empty, so
 * typing something and deleting it again gives back an equal body.
 */
export function setField<Path extends FieldPath>(
  body: PersonaBody,
  path: Path,
  value: FieldValue<Path>,
): PersonaBody {
  const [group, key] = path.split(".") as [keyof PersonaBody, string?];
  const member = key ? withMember((body[group] ?? {}) as Fields, key, value) : value;
  const next = { name: "", content: "", ...withMember(body, group, member) } as PersonaBody;
  // A depth, role or wrapper can be set before any stop is chosen; an empty position means the app's default.
  if (next.chatInjection) {
    const { position = "", ...rest } = next.chatInjection;
    next.chatInjection = { position, ...rest };
    if (!position && !Object.keys(rest).length) delete next.chatInjection;
  }
  return next;
}

/** Builds a body from values by path, leaving out those that say nothing. */
export function bodyFrom(values: { [Path in FieldPath]?: FieldValue<Path> }): PersonaBody {
  let body: PersonaBody = { name: values.name ?? "", content: values.content ?? "" };
  for (const path of FIELD_PATHS) {
    if (isFilled(values[path])) body = setField(body, path, values[path]);
  }
  return body;
}

/** Any field's value, for showing. */
export function valueAsText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueAsText).join(", ");
  if (typeof value === "object" && value) return Object.values(value).map(valueAsText).join(" ");
  return String(value ?? "");
}
