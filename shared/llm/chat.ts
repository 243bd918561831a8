import { z } from "zod";

export const chatTurn = z.object({ role: z.enum(["user", "assistant"]), content: z.string() });
export type ChatTurn = z.infer<typeof chatTurn>;

/** Messages, oldest first, as turns that alternate and end with the user's. */
export function asTurns(messages: string[]): ChatTurn[] {
  return messages.map((content, index) => ({
    role: (messages.length - index) % 2 ? "user" : "assistant",
    content,
  }));
}

/** Everything about a request that is neither the persona nor its board. */
export const conversation = z.object({
  playedBy: z.enum(["user", "model"]).default("user").describe("Who plays the persona"),
  partner: z.string().optional().describe("The other character's name, which `{{char}}` becomes"),
  context: z
    .string()
    .optional()
    .describe("Context that changes between turns, such as the scene or memories"),
  note: z.string().optional().describe("An author's note, placed four messages from the end"),
  history: z.array(chatTurn).default([]).describe("The chat so far, oldest first"),
});
export type Conversation = z.infer<typeof conversation>;

const textPart = z.object({ type: z.literal("text"), text: z.string() });
const picturePart = z.object({
  type: z.literal("file"),
  mediaType: z.string(),
  data: z.string().describe("The picture, in base64"),
});
const messagePart = z.discriminatedUnion("type", [textPart, picturePart]);
export type MessagePart = z.infer<typeof messagePart>;

/** A subset of the AI SDK's `ModelMessage`, so that a script can pass a built prompt straight on. */
export const promptMessage = z.union([
  z.object({ role: z.enum(["system", "user", "assistant"]), content: z.string() }),
  z.object({ role: z.literal("user"), content: z.array(messagePart) }),
]);
export type PromptMessage = z.infer<typeof promptMessage>;

/** A request as it left for the provider. Its headers hold the key, so they are not kept. */
export interface SentRequest {
  url: string;
  body: string;
}

/** A model's words about a board. A role with no pictures has an empty text. */
export const boardDescription = z.object({
  appearance: z.string(),
  vibe: z.string(),
  model: z.string(),
  createdAt: z.iso.datetime(),
  /** How many pictures the model was not shown, as its context could not hold them. */
  picturesLeftOut: z.int().positive().optional(),
  /** When the user last went back to it. */
  chosenAt: z.iso.datetime().optional(),
});
export const descriptionKey = boardDescription.pick({ model: true, createdAt: true });
export type DescriptionKey = z.infer<typeof descriptionKey>;
export type BoardDescription = z.infer<typeof boardDescription> & {
  /** It is of an earlier state of the board. Worked out on reading, and never stored. */
  isOutdated?: boolean;
};

export function descriptionText({ appearance, vibe }: BoardDescription): string {
  return `Appearance: ${appearance || "Unspecified."}\n\nVibe: ${vibe || "Unspecified."}`;
}
