/** A provider's own list of its models. */
import { uniq } from "es-toolkit";
import { z } from "zod";
import { baseUrlOf, type ModelUse, type ProviderId } from "../../../shared/llm/providers.ts";
import { hasCode, StudioError } from "../../../shared/studio-error.ts";
import { type Endpoint, serverName } from "../endpoint.ts";
import { ADDRESS_ADVICE } from "./failures.ts";
import { lookUp } from "./look-up.ts";

export interface ListedModel {
  id: string;
  owner?: string;
  contextTokens?: number;
  uses: ModelUse[];
}

const lenient = <Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<Schema>> =>
  schema.optional().catch(undefined);
export const tokenCount = lenient(z.coerce.number().int().positive());

const entry = z.object({
  id: lenient(z.string()),
  name: lenient(z.string()),
  owned_by: lenient(z.string()),
  // OpenRouter
  context_length: tokenCount,
  top_provider: lenient(z.object({ context_length: tokenCount })),
  architecture: lenient(z.object({ output_modalities: z.array(z.string()) })),
  // vLLM
  max_model_len: tokenCount,
  // Anthropic
  max_input_tokens: tokenCount,
  // Google
  inputTokenLimit: tokenCount,
  supportedGenerationMethods: lenient(z.array(z.string())),
});
type Entry = z.infer<typeof entry>;

const entries = z.array(entry);
const list = z.union([
  // Ollama with no model yet gives null.
  z.object({ data: entries.nullable() }).transform(({ data }) => data ?? []),
  z.object({ models: entries }).transform(({ models }) => models),
  entries,
]);

function pathOf(provider: ProviderId, use: ModelUse): string {
  if (provider === "anthropic") return "models?limit=1000";
  if (provider === "google") return "models?pageSize=1000";
  if (provider === "xai") return use === "chat" ? "language-models" : "image-generation-models";
  return "models";
}

const DRAWS = /image|dall-e/;
const DOES_NEITHER = /embedding|tts|whisper|transcribe|audio|realtime|moderation|sora/;

/** OpenAI's and Google's lists do not say what a model makes, so its name has to. */
function usesOf(provider: ProviderId, id: string, listed: Entry): ModelUse[] {
  const makes = listed.architecture?.output_modalities;
  if (makes)
    return (["chat", "drawing"] as const).filter((use) => makes.includes(use === "chat" ? "text" : "image"));
  if (provider !== "openai" && provider !== "google") return ["chat", "drawing"];
  if (DRAWS.test(id)) return ["drawing"];
  const chats = listed.supportedGenerationMethods?.includes("generateContent") ?? true;
  return chats && !DOES_NEITHER.test(id) ? ["chat"] : [];
}

export async function listedModels(
  endpoint: Endpoint,
  use: ModelUse,
  signal?: AbortSignal,
): Promise<ListedModel[]> {
  const url = `${baseUrlOf(endpoint)}/${pathOf(endpoint.provider, use)}`;
  const answer = await lookUp(endpoint, url, { signal }).catch((error) => {
    if (!hasCode(error, "model-not-found")) throw error;
  });
  const { data } = list.safeParse(answer);
  if (!data) {
    throw new StudioError(
      "no-model-list",
      `${serverName(endpoint)} gave no list of models. ${ADDRESS_ADVICE}`,
    );
  }
  return data.flatMap((listed) => {
    const id = listed.id ?? listed.name?.replace(/^models\//, "");
    if (!id) return [];
    const contextTokens =
      listed.top_provider?.context_length ??
      listed.context_length ??
      listed.max_model_len ??
      listed.max_input_tokens ??
      listed.inputTokenLimit;
    return [{ id, owner: listed.owned_by, contextTokens, uses: usesOf(endpoint.provider, id, listed) }];
  });
}

export async function modelNames(endpoint: Endpoint, use: ModelUse): Promise<string[]> {
  const models = (await listedModels(endpoint, use)).filter(({ uses }) => uses.includes(use));
  return uniq(models.map(({ id }) => id)).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
}
