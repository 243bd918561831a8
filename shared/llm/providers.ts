/** What is known about each model provider without asking it. */
import { z } from "zod";
import { StudioError } from "../studio-error.ts";

export const PROVIDER_IDS = ["openai", "anthropic", "google", "xai", "compatible"] as const;
export type ProviderId = (typeof PROVIDER_IDS)[number];

export interface Provider {
  label: string;
  baseUrl?: string;
  /** Where a key is looked for, in order. */
  keyVariables: readonly string[];
  keyOptional?: boolean;
  /** Whether a system message may stand between the turns of a chat. */
  systemInChat: boolean;
  /** Missing when the provider cannot draw. */
  drawing?: { referenceLimit: number };
}

export const PROVIDERS: Readonly<Record<ProviderId, Provider>> = {
  openai: {
    label: "OpenAI",
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    systemInChat: true,
    drawing: { referenceLimit: 16 },
  },
  anthropic: {
    label: "Anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    systemInChat: false,
  },
  google: {
    label: "Google",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
    systemInChat: false,
    drawing: { referenceLimit: 14 },
  },
  xai: {
    label: "xAI",
    baseUrl: "https://api.x.ai/v1",
    keyVariables: ["XAI_API_KEY"],
    systemInChat: true,
    drawing: { referenceLimit: 3 },
  },
  compatible: {
    label: "OpenAI-compatible server",
    keyVariables: ["PERSONA_STUDIO_API_KEY"],
    keyOptional: true,
    systemInChat: false,
    drawing: { referenceLimit: 3 },
  },
};

export const COMPATIBLE_SERVERS = [
  { label: "Ollama", baseUrl: "http://localhost:11434/v1" },
  { label: "llama.cpp", baseUrl: "http://localhost:8080/v1" },
  { label: "KoboldCpp", baseUrl: "http://localhost:5001/v1" },
  { label: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1" },
] as const;

/** A drawing is silent until it is done, so it gets longer than a chat. */
export const DEFAULT_TIMEOUT_SECONDS = { chat: 60, drawing: 240 };

const ADDRESS_ADVICE = "The server address must be a whole URL, such as http://localhost:11434/v1.";
const LOGIN_ADVICE = "The server address cannot hold a user name or password. Give a secret as the API key.";
const TIMEOUT_ADVICE = "The time limit must be a number of seconds, at most 3600.";
const CONTEXT_ADVICE = "The context size must be a whole number of tokens, at least 256.";
const LIMIT_ADVICE = "The reference limit must be a whole number from 1 to 16.";

export const serverChoice = z.object({
  provider: z.enum(PROVIDER_IDS, `The provider must be one of ${PROVIDER_IDS.join(", ")}.`),
  baseUrl: z
    .url({ protocol: /^https?$/, error: ADDRESS_ADVICE })
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), LOGIN_ADVICE)
    .optional(),
});
export type ServerChoice = z.infer<typeof serverChoice>;

export const modelChoice = serverChoice
  .extend({
    model: z.string().trim().min(1, "Name a model."),
    /** Overrules the guess from the model's name. */
    takesImages: z.boolean().optional(),
    /** Overrules the provider's limit on reference pictures for a drawing. */
    referenceLimit: z.int(LIMIT_ADVICE).min(1, LIMIT_ADVICE).max(16, LIMIT_ADVICE).optional(),
    /** Overrules what the server says of its context. */
    contextTokens: z.int(CONTEXT_ADVICE).min(256, CONTEXT_ADVICE).optional(),
    /** How long the model may stay silent. */
    timeoutSeconds: z.number(TIMEOUT_ADVICE).positive(TIMEOUT_ADVICE).max(3600, TIMEOUT_ADVICE).optional(),
  })
  .refine(
    ({ provider, baseUrl }) => baseUrl ?? PROVIDERS[provider].baseUrl,
    "An OpenAI-compatible server needs its address, such as http://localhost:11434/v1.",
  );
export type ModelChoice = z.infer<typeof modelChoice>;

/** The two jobs that a model can be chosen for. */
export const modelUse = z.enum(["chat", "drawing"]);
export type ModelUse = z.infer<typeof modelUse>;

export function parseChoice(typed: unknown): ModelChoice {
  const { data, error } = modelChoice.safeParse(typed);
  if (error) throw new StudioError("bad-model", error.issues[0]?.message ?? error.message);
  return data;
}

export function modelName({ provider, model }: ModelChoice): string {
  return `${provider}:${model}`;
}

/** People often paste the whole chat endpoint, to which the SDK would add the same path again. */
export function baseUrlOf({ provider, baseUrl }: ServerChoice): string {
  return (baseUrl ?? PROVIDERS[provider].baseUrl ?? "").replace(/(\/chat\/completions)?\/*$/, "");
}

const TEXT_ONLY_MODELS =
  /(^|\/)(gpt-3\.5|gpt-4(-0613|-32k)?$|gpt-oss|o[13]-mini|gemma-?3[-:]1b|grok-(3|code)|deepseek-(r1|v3|chat))/i;

/** An unknown model is taken to see: a server that cannot will say so, while a withheld board fails silently. */
export function takesImages(choice: Pick<ModelChoice, "model" | "takesImages">): boolean {
  return choice.takesImages ?? !TEXT_ONLY_MODELS.test(choice.model);
}

export function referenceLimitOf(choice: Pick<ModelChoice, "provider" | "model" | "referenceLimit">): number {
  if (choice.referenceLimit) return choice.referenceLimit;
  if (choice.model.startsWith("gemini-2.5")) return 3;
  if (choice.model.startsWith("imagen")) return 0;
  return PROVIDERS[choice.provider].drawing?.referenceLimit ?? 0;
}
