import { z } from "zod";
import { blobHash, stored } from "../stored-schema.ts";
import type { SECTION_NAMES } from "./section-names.ts";

/** @public Programs import these from here. */
export { DRAFT_KEYS, draftOf } from "./draft-of.ts";
/** @public */
export { SECTION_NAMES } from "./section-names.ts";

export type SectionName = (typeof SECTION_NAMES)[number];

export const RATINGS = ["all-ages", "mature", "explicit"] as const;
export const ROLES = ["system", "user", "assistant"] as const;
export type Role = (typeof ROLES)[number];

export const personaId = z.uuid();

const text = (meaning: string): z.ZodOptional<z.ZodString> => z.string().optional().describe(meaning);

const swatch = stored({ hex: z.string(), label: z.string().optional(), name: z.string().optional() });
export type Swatch = z.infer<typeof swatch>;

const pronounSet = stored({
  subjective: z.string(),
  objective: z.string(),
  possessive: z.string(),
  standalone: text("As in `hers`; left out where it follows from the others"),
  reflexive: text("As in `herself`; left out where it follows from the others"),
});
export type PronounSet = z.infer<typeof pronounSet>;

const fraction = z.number().min(0).max(1);
/** Fractions of the upright picture. A crop is only a setting: the picture itself stays whole. */
export const crop = stored({ x: fraction, y: fraction, width: fraction, height: fraction });
export type Crop = z.infer<typeof crop>;

const mediaAsset = stored({
  role: z.enum(["portrait", "emotion", "outfit", "pose", "background", "other"]),
  ref: blobHash,
  name: z.string().optional(),
  label: z.string().optional(),
  mime: z.string().optional(),
  primary: z.boolean().optional(),
});
export type MediaAsset = z.infer<typeof mediaAsset>;

const block = stored({
  id: z.string(),
  label: z.string(),
  text: z.string(),
  enabled: z.boolean(),
  group: z.string().optional(),
  /** Blocks with the same id here, in any persona, have one label and text: saving one changes them all. */
  shared: z.string().optional(),
  /** It is sent only where the text has `{{persona_outlet::NAME}}`, which Lumiverse alone fills in. */
  outlet: z.string().optional(),
});
export type Block = z.infer<typeof block>;

const portraitChoice = mediaAsset.extend({ crop: crop.optional() });
export type PortraitChoice = z.infer<typeof portraitChoice>;

export const personaBody = stored({
  name: z.string().describe("What `{{user}}` becomes"),
  brief: text("A blurb for the library; never sent to the model"),
  content: z.string().describe("The text that the model gets; may be empty"),
  sections: stored({
    appearance: text("Face, hair and clothes"),
    body: text("Build and bearing"),
    personality: text("Temper and manner"),
    quirks: text("Habits and tells"),
    history: text("Backstory"),
  }).optional(),
  sectionOrder: z.array(z.string()).optional().describe("The order in which sections are displayed"),
  traits: z.array(z.string()).optional().describe("Short descriptive words"),
  identity: stored({
    tagline: text("A subtitle under the name"),
    age: text("Age, as text"),
    height: text("Height, as text"),
    pronouns: text("Pronouns as displayed, such as `she/her`"),
    pronounSet: pronounSet.optional().describe("The forms that pronoun macros use"),
  }).optional(),
  presentation: stored({
    signatureColor: text("The persona's accent colour"),
    colors: z.array(swatch).optional().describe("Swatches: `label` is the slot, `name` the shade"),
    imageUrl: text("A remote picture; loaded only on request"),
  }).optional(),
  knowledgeRefs: z.array(z.string()).optional().describe("Linked lorebooks, in order"),
  rating: z.enum(RATINGS).optional().describe("Content rating"),
  chatInjection: stored({
    position: z.string().describe("Where the text goes in the prompt; each app has its own stops"),
    depth: z.number().optional().describe("How many messages from the end, for in-chat stops"),
    role: z.enum(ROLES).optional().describe("Whose message it is, for in-chat stops"),
    wrapper: text("A line sent ahead of the persona"),
  }).optional(),
  attribution: stored({
    creator: text("Who wrote it"),
    version: text("The creator's version label"),
    createdAt: text("When it was written, in ISO 8601"),
    source: text("The app it came from"),
  }).optional(),
  blocks: z.array(block).optional(),
  /** The groups of blocks in which one at most is on. */
  oneOfGroups: z.array(z.string()).optional(),
  media: stored({
    portrait: mediaAsset.optional().describe("The picture, kept whole"),
    /** Every portrait to choose from, each with its own crop. */
    portraits: z.array(portraitChoice).optional(),
  }).optional(),
});
export type PersonaBody = z.infer<typeof personaBody>;

/** What is known about one of `knowledgeRefs`. A reference that the user typed has no entry. */
const lorebookRef = stored({
  /** Set when the reference is that platform's own id or name, which means nothing elsewhere. */
  platform: z.string().optional(),
  /** The stored lorebook, when the library has its entries. */
  lorebook: z.uuid().optional(),
  /** The lorebook's name, when the reference is an opaque id. */
  name: z.string().optional(),
});
export type LorebookRef = z.infer<typeof lorebookRef>;

const lorebookRefs = z.record(z.string(), lorebookRef);

/** A named set of differences from the base. */
const variant = stored({
  id: z.string(),
  name: z.string(),
  /** The paths of the fields that it overrides. `body` holds their values, and nothing else of it counts. */
  overrides: z.array(z.string()),
  body: personaBody,
  crop: crop.optional(),
  lorebookRefs: lorebookRefs.optional(),
  /** By id, the blocks that it switches on or off. */
  switches: z.record(z.string(), z.boolean()).optional(),
});
export type Variant = z.infer<typeof variant>;

/** Everything that the editor changes: the unit of saving, undo and history. */
export const personaDraft = z.object({
  body: personaBody,
  textMode: z.literal("content-only").optional(),
  crop: crop.optional(),
  lorebookRefs: lorebookRefs.optional(),
  /** Age, height, pronouns and traits go into the text of an app that has no field for them. */
  sendsDetails: z.boolean().optional(),
  /** Sections are sent in `body.sectionOrder`, not in the fixed order. */
  sendsSectionsAsShown: z.boolean().optional(),
  variants: z.array(variant).optional(),
});
export type PersonaDraft = z.infer<typeof personaDraft>;

/** Text that the source app sends along with the persona, and that has no place in the body. */
export interface PromptExtra {
  label: string;
  text: string;
  /** The macro that stands for it in the text, in lower case and without spaces around its parts. */
  macro?: string;
}
