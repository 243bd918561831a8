import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createXai } from "@ai-sdk/xai";
import type { Provider } from "ai";
import type { SentRequest } from "../../../shared/llm/chat.ts";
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

interface Watchers {
  onRequest?: (request: SentRequest) => void;
  /** May throw, to fail the call. */
  onResponse?: (response: Response) => Promise<void>;
}

/** Address and key are always given, so the SDK never turns to a gateway or to variables of its own. */
export function providerFor(
  endpoint: Endpoint,
  { onRequest, onResponse }: Watchers = {},
): Pick<Provider, "languageModel" | "imageModel"> {
  return FACTORIES[endpoint.provider]({
    name: endpoint.provider,
    baseURL: baseUrlOf(endpoint),
    apiKey: endpoint.key,
    fetch: async (url, init) => {
      if (typeof init?.body === "string") onRequest?.({ url: String(url), body: init.body });
      // Following a redirect would hand Anthropic's and Google's key headers to another host.
      const response = await fetch(url, { ...init, redirect: "manual" });
      await onResponse?.(response);
      return response;
    },
  });
}
