/**
 * What the studio and the extension say to each other. The studio leaves files in a folder that SillyTavern serves.
 * A tab answers in its settings, so the answer and the text that it is about are always saved together.
 */
import { z } from "zod";
import { personaDraft } from "../../shared/persona/persona.ts";

/** Below the user's folder, and below the server's address. */
export const MAILBOX = "user/files/persona-studio";
export const INDEX_FILE = "index.json";
/** In `extension_settings`. */
export const STATE_KEY = "persona_studio";

/** A persona's name, and the keys of its descriptor that are kept in step. */
const values = z.record(z.string(), z.unknown());
export type Values = z.infer<typeof values>;

/** What can be switched from the chat. */
const menu = z.object({
  /** Only what its text is made of. */
  persona: personaDraft,
  variant: z.string().optional(),
  /** The other values of the base and of each variant. */
  looks: z.array(z.object({ variant: z.string().optional(), values })),
});
export type Menu = z.infer<typeof menu>;

/** What one persona is to hold. It stays in the mailbox, for tabs that are asleep or not open yet. */
export const delivery = z.object({
  id: z.string(),
  postedAt: z.number(),
  values,
  menu: menu.optional(),
  isNew: z.boolean(),
  /** What it held before its first delivery. */
  first: values,
  /** The values, and the switches, that the studio has seen, latest first. A tab that has any others keeps them. */
  replaces: z.array(values),
  seen: z.array(z.string()),
});
export type Delivery = z.infer<typeof delivery>;

/** The one file that tabs poll. */
export const mailIndex = z.object({
  /** A hash of the installed extension. */
  build: z.string().optional(),
  personas: z.record(
    z.string(),
    z.object({
      id: z.string(),
      file: z.string().regex(/^\w+\.json$/),
      isNew: z.boolean(),
      /** A hash of what the delivery was made from. */
      print: z.string().optional(),
    }),
  ),
  /** By key and by name, a mark that changes whenever the studio writes that file. */
  pictures: z.record(z.string(), z.string()),
  books: z.record(z.string(), z.string()),
});
export type MailIndex = z.infer<typeof mailIndex>;

/** One switch made from the chat. */
const step = z.object({
  id: z.string(),
  variant: z.string().optional(),
  block: z.object({ id: z.string(), enabled: z.boolean() }).optional(),
  /** Only where the persona was edited ahead of this step. */
  before: values.optional(),
  /** Dropped when another step follows with no edit between. */
  after: values.optional(),
});

/** The last delivery that a tab took for a persona, and what was switched since. */
export const receipt = z.object({
  id: z.string(),
  given: values,
  menu: menu.optional(),
  steps: z.array(step),
});
export type Receipt = z.infer<typeof receipt>;

export const tabState = z.object({
  /** Of the extension that the tab had loaded. */
  build: z.string().optional(),
  /** By key. Each is checked when it is used, so a damaged one costs only itself. */
  receipts: z.record(z.string(), z.unknown()).default({}),
  /** The description as the user wrote it, while other extensions may be adding to it. */
  held: z.object({ key: z.string(), description: z.string() }).optional(),
});
export type TabState = z.infer<typeof tabState>;
