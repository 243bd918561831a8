/** Where each kind of server tells the context that it runs with, which is often far below the model's own. */
import { z } from "zod";
import { baseUrlOf } from "../../../shared/llm/providers.ts";
import type { Endpoint } from "../endpoint.ts";
import { lookUp } from "./look-up.ts";
import { listedModels, tokenCount } from "./model-list.ts";

/** What Ollama ran with before it began to say. */
const OLD_OLLAMA_CONTEXT = 4096;

const llamaProps = z.object({ default_generation_settings: z.object({ n_ctx: tokenCount }) });
const koboldValue = z.object({ value: tokenCount });
const ollamaLoaded = z.object({
  models: z.array(z.object({ name: z.string(), context_length: tokenCount })),
});

type Ask = <Answer>(path: string, schema: z.ZodType<Answer>, post?: object) => Promise<Answer | undefined>;

/** Fails when the server gives no list of models. */
export async function askContext(endpoint: Endpoint, signal?: AbortSignal): Promise<number | undefined> {
  const { provider, model } = endpoint;
  // Their lists hold no sizes.
  if (provider === "openai" || provider === "xai") return undefined;
  const models = await listedModels(endpoint, "chat", signal);
  // A server with one model answers to any name, and OpenRouter's names take a suffix such as `:nitro`.
  const listed =
    models.find(({ id }) => id === model) ??
    models.find(({ id }) => id === model.replace(/:[^:]*$/, "")) ??
    (models.length === 1 ? models[0] : undefined);
  if (provider !== "compatible") return listed?.contextTokens;

  const root = baseUrlOf(endpoint).replace(/\/v1$/, "");
  const ask: Ask = async (path, schema, post) =>
    schema.safeParse(await lookUp(endpoint, root + path, { signal, post }).catch(() => undefined)).data;
  switch ((listed ?? models[0])?.owner) {
    case "llamacpp":
      return (await ask(`/props?model=${encodeURIComponent(model)}`, llamaProps))?.default_generation_settings
        .n_ctx;
    case "koboldcpp":
      return (await ask("/api/extra/true_max_context_length", koboldValue))?.value;
    default:
      return listed?.contextTokens ?? askOllama(model, ask);
  }
}

/** Ollama settles the size as it loads a model, and loads one when it is asked to generate from nothing. */
async function askOllama(model: string, ask: Ask): Promise<number | undefined> {
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const sizeIn = (loaded: z.infer<typeof ollamaLoaded> | undefined): number | undefined => {
    const running = loaded?.models.find(({ name }) => names.includes(name.toLowerCase()));
    return running && (running.context_length ?? OLD_OLLAMA_CONTEXT);
  };
  const loaded = await ask("/api/ps", ollamaLoaded);
  if (!loaded || sizeIn(loaded)) return sizeIn(loaded);
  await ask("/api/generate", z.unknown(), { model, stream: false });
  return sizeIn(await ask("/api/ps", ollamaLoaded));
}
