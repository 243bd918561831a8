import { z } from "zod";
import { type BoardDescription, conversation, descriptionKey, type SentRequest } from "../llm/chat.ts";
import { type ModelChoice, type ModelUse, modelChoice, modelUse, serverChoice } from "../llm/providers.ts";
import type { Lore } from "../lorebook/placed-lore.ts";
import { personaDraft, personaId } from "../persona/persona.ts";
import { call } from "./declare.ts";

export interface ModelSetup extends Partial<Record<ModelUse, ModelChoice>> {
  /** The chat model comes from variables, which outrank the settings. */
  chatFromEnvironment: boolean;
  /** The variables that each outrank one of the chat model's settings. */
  overriding: string[];
}

/** Where a server's key is. The key itself never goes to the page. */
export type KeySource = { kind: "none" | "encrypted" | "memory" } | { kind: "variable"; name: string };

/** What came of showing the model a test picture. */
export type ImageCheck = "sees" | "refuses" | "unsure";

export interface ModelTest {
  images: ImageCheck;
  /** Missing when neither the user nor the server says. */
  contextTokens?: number;
}

/** What a request went without, so as to fit the model's context. */
export interface LeftOut {
  contextTokens: number;
  /** The oldest messages. */
  turns: number;
  /** Pictures of each role. */
  appearance: number;
  vibe: number;
  /** The board's description, for a model that cannot see. */
  description: boolean;
}

export interface ChatReply {
  /** As much as arrived, whatever the ending. */
  text: string;
  ending: "complete" | "stopped" | "length" | "failed";
  error?: string;
  /** A model took the request. Until one has, the reply says nothing of the board or the lore. */
  isAccepted?: boolean;
  leftOut?: LeftOut;
  /** The form in which the board went. `unavailable`: the model cannot see, and there is no description. */
  board: "pictures" | "description" | "unavailable" | "none";
  /** Why the board could not be read. */
  boardError?: string;
  /** What the persona's lorebooks added, and what they nearly did. */
  lore?: Lore;
  request?: SentRequest;
}

export interface DescriptionState {
  description?: BoardDescription;
  error?: string;
}

export interface Drawing {
  /** Under the library's folder. */
  path: string;
  /** Known only for one that has just been drawn. */
  referencesSent?: number;
  /** Set when the provider's limit left references out. */
  warning?: string;
}

/** Chosen by the page, so that it can stop a call that has not yet returned. */
const job = z.uuid();
const drawingPath = z.string().regex(/^drawings\/[0-9a-f-]{36}\/[0-9a-f]{64}\.png$/);

export const modelCalls = {
  "models.setup": call().returns<ModelSetup>(),
  "models.choose": call(
    z.object({ use: modelUse, choice: modelChoice.optional(), key: z.string().max(4096).optional() }),
  ).returns<void>(),
  "models.keySource": call(serverChoice).returns<KeySource>(),
  "models.forgetKey": call(serverChoice).returns<void>(),
  "models.test": call().returns<ModelTest>(),
  /** `key` is one that is typed and not yet saved. */
  "models.list": call(
    z.object({ use: modelUse, server: serverChoice, key: z.string().max(4096).optional() }),
  ).returns<string[]>(),
  "models.stop": call(z.object({ job })).returns<void>(),
  "chat.reply": call(
    z.object({
      job,
      id: personaId,
      draft: personaDraft,
      conversation,
      withBoard: z.boolean(),
      lens: z.string().optional(),
      style: z.string().optional(),
    }),
  ).returns<ChatReply>(),
  "description.read": call(z.object({ id: personaId })).returns<DescriptionState>(),
  "description.write": call(z.object({ job, id: personaId })).returns<DescriptionState>(),
  /** Every one that the persona has had, newest first. */
  "description.list": call(z.object({ id: personaId })).returns<BoardDescription[]>(),
  "description.choose": call(descriptionKey.extend({ id: personaId })).returns<DescriptionState>(),
  "drawing.create": call(
    z.object({ job, id: personaId, draft: personaDraft, prompt: z.string(), personaReference: z.boolean() }),
  ).returns<Drawing>(),
  "drawing.list": call(z.object({ id: personaId })).returns<Drawing[]>(),
  "drawing.discard": call(z.object({ path: drawingPath })).returns<void>(),
  /** Stores a drawing among the portraits, and returns its hash. */
  "drawing.keep": call(z.object({ path: drawingPath })).returns<string>(),
  /** False when the user cancels. */
  "drawing.save": call(z.object({ path: drawingPath, name: z.string() })).returns<boolean>(),
};

export type ModelEvents = {
  "chat.text": { job: string; text: string };
};
