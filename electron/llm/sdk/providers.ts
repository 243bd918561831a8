import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createXai } from "@ai-sdk/xai";
import type { Provider } from "ai";
import { baseUrlOf } from "../../../shared/llm/providers.ts";
import type { Endpoint } from "../endpoint.ts";

// The SDK prints its warnings on standard output, which belongs to `--json`.
globalThis.AI_SDK_LOG_WARNINGS = false;

const FACTORIES = {
  openai: createOpenAI,
  anthropic: createAnthropic,
  google: createGoogleGenerativeAI,
  xai: createXai,
  compatible: createOpenAICompatible,
};

/** Address and key are always given, so the SDK never turns to a gateway or to variables of its own. */
export function providerFor(
  endpoint: Endpoint,
  request: (url: string, init?: RequestInit) => Promise<Response>,
): Pick<Provider, "languageModel" | "imageModel"> {
  return FACTORIES[endpoint.provider]({
    name: endpoint.provider,
    baseURL: baseUrlOf(endpoint),
    apiKey: endpoint.key,
    fetch: (url, init) => request(String(url), init),
  });
}
