import { z } from "zod";

/** The order in which sections are compiled, whatever order they are displayed in. */
export const SECTION_NAMES = ["appearance", "body", "personality", "quirks", "history"] as const;
export type SectionName = (typeof SECTION_NAMES)[number];

export const RATINGS = ["all-ages", "mature", "explicit"] as const;
export const ROLES = ["system", "user", "assistant"] as const;
export type Role = (typeof ROLES)[number];

export const personaId = z.uuid();
/** SHA-256 of a blob's bytes, which is also its name in the library. */
export const blobHash = z.string().regex(/^[0-9a-f]{64}$/);

const text = (meaning: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(meaning);

const swatch = z.object({ hex: z.string(), label: z.string().optional(), name: z.string().optional() });
export type Swatch = z.infer<typeof swatch>;

const pronounSet = z.object({ subjective: z.string(), objective: z.string(), possessive: z.string() });
export type PronounSet = z.infer<typeof pronounSet>;

const mediaAsset = z.object({
  role: z.enum(["portrait", "emotion", "outfit", "pose", "background", "other"]),
  ref: blobHash,
  name: z.string().optional(),
  label: z.string().optional(),
  mime: z.string().optional(),
  primary: z.boolean().optional(),
});
export type MediaAsset = z.infer<typeof mediaAsset>;

export const personaBody = z.object({
  name: z.string().describe("What `{{user}}` becomes"),
  brief: text("A blurb for the library; never sent to the model"),
  content: z.string().describe("The text that the model gets; may be empty"),
  sections: z
    .object({
      appearance: text("Face, hair and clothes"),
      body: text("Build and bearing"),
      personality: text("Temper and manner"),
      quirks: text("Habits and tells"),
      history: text("Backstory"),
    })
    .optional(),
  sectionOrder: z.array(z.string()).optional().describe("The order in which sections are displayed"),
  traits: z.array(z.string()).optional().describe("Short descriptive words"),
  identity: z
    .object({
      tagline: text("A subtitle under the name"),
      age: text("Age, as text"),
      height: text("Height, as text"),
      pronouns: text("Pronouns as displayed, such as `she/her`"),
      pronounSet: pronounSet.optional().describe("The three forms that pronoun macros use"),
    })
    .optional(),
  presentation: z
    .object({
      signatureColor: text("The persona's accent colour"),
      colors: z.array(swatch).optional().describe("Swatches: `label` is the slot, `name` the shade"),
      imageUrl: text("A remote picture; loaded only on request"),
    })
    .optional(),
  knowledgeRefs: z.array(z.string()).optional().describe("Linked lorebooks, in order"),
  rating: z.enum(RATINGS).optional().describe("Content rating"),
  chatInjection: z
    .object({
      position: z.string().describe("Where the text goes in the prompt; each app has its own stops"),
      depth: z.number().optional().describe("How many messages from the end, for in-chat stops"),
      role: z.enum(ROLES).optional().describe("Whose message it is, for in-chat stops"),
      wrapper: text("A line sent ahead of the persona"),
    })
    .optional(),
  attribution: z
    .object({
      creator: text("Who wrote it"),
      version: text("The creator's version label"),
      createdAt: text("When it was written, in ISO 8601"),
      source: text("The app it came from"),
    })
    .optional(),
  media: z.object({ portrait: mediaAsset.optional().describe("The picture, kept whole") }).optional(),
});
export type PersonaBody = z.infer<typeof personaBody>;

const fraction = z.number().min(0).max(1);
/** Fractions of the upright picture. A crop is only a setting: the picture itself stays whole. */
export const crop = z.object({ x: fraction, y: fraction, width: fraction, height: fraction });
export type Crop = z.infer<typeof crop>;

/** What is known about one of `knowledgeRefs`. A reference that the user typed has no link. */
const bookLink = z.object({
  /** Set when the reference is that platform's own id or name, which means nothing elsewhere. */
  platform: z.string().optional(),
  /** The stored lorebook, when the library has its entries. */
  book: blobHash.optional(),
  /** The book's name, when the reference is an opaque id. */
  name: z.string().optional(),
});
export type BookLink = z.infer<typeof bookLink>;

/** Everything that the editor changes: the unit of saving, undo and history. */
export const personaDraft = z.object({
  body: personaBody,
  textMode: z.literal("content-only").optional(),
  crop: crop.optional(),
  bookLinks: z.record(z.string(), bookLink).optional(),
});
export type PersonaDraft = z.infer<typeof personaDraft>;

/** Text that the source app sends along with the persona, and that has no place in the body. */
export const promptExtra = z.object({
  label: z.string(),
  text: z.string(),
  /** The macro that stands for it in the text, in lower case and without spaces around its parts. */
  macro: z.string().optional(),
});
export type PromptExtra = z.infer<typeof promptExtra>;

export const escrowEntry = z.object({
  /** The whole source file, or for an account archive the persona's own row. */
  blob: blobHash,
  fileName: z.string(),
  /** Which persona of that file this is. */
  key: z.string(),
  /** The persona as imported. "Edited" means different from this. */
  imported: personaDraft,
  /** The source app's own identity for the persona, when it has one. */
  sourceId: z.string().optional(),
  /** A hash of what the file says about this persona, picture aside. */
  fingerprint: z.string(),
  /** Prompt text that an account archive holds outside the persona's row. */
  sharedExtras: z.array(promptExtra).optional(),
});
export type EscrowEntry = z.infer<typeof escrowEntry>;

export const canonicalPersona = personaDraft.extend({
  schemaVersion: z.literal("1"),
  kind: z.literal("persona"),
  id: personaId,
  profiles: z.record(z.string(), personaBody.partial()).optional(),
  /** By format id. The first entry is the source. */
  original: z.record(z.string(), escrowEntry).optional(),
  notes: z
    .array(z.object({ id: z.string(), text: z.string(), at: z.string(), by: z.string().optional() }))
    .optional(),
  tags: z.array(z.string()),
  folder: z.string().optional(),
  favourite: z.boolean(),
  imagesDir: z.string().optional(),
  createdAt: z.iso.datetime(),
  updatedAt: z.iso.datetime(),
});
export type CanonicalPersona = z.infer<typeof canonicalPersona>;

export function draftOf({ body, textMode, crop, bookLinks }: PersonaDraft): PersonaDraft {
  return { body, ...(textMode && { textMode }), ...(crop && { crop }), ...(bookLinks && { bookLinks }) };
}

export function sourceOf(
  persona: Pick<CanonicalPersona, "original">,
): (EscrowEntry & { format: string }) | undefined {
  const [first] = Object.entries(persona.original ?? {});
  return first && { format: first[0], ...first[1] };
}
