import { type FinishReason, type ModelMessage, streamText } from "ai";
import type { PromptMessage, SentRequest } from "../../../shared/llm/chat.ts";
import { DEFAULT_TIMEOUT_SECONDS, PROVIDERS } from "../../../shared/llm/providers.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { contextSizeOf, replyTokensFor } from "../context-size.ts";
import { type Endpoint, serverName } from "../endpoint.ts";
import { cutShort, explainFailure, notAStream, timedOut } from "./failures.ts";
import { providerFor } from "./providers.ts";

export interface ReplyOptions {
  signal?: AbortSignal;
  /** The longest reply, reasoning included. By default a share of the context: see `replyTokensFor`. */
  maxReplyTokens?: number;
  onText?: (text: string) => void;
  onRequest?: (request: SentRequest) => void;
}

export interface Reply {
  text: string;
  ending: "complete" | "stopped" | "length";
}

/** Fails with a `StudioError`; whatever text came before the failure has already gone to `onText`. */
export async function streamReply(
  endpoint: Endpoint,
  messages: PromptMessage[],
  { signal, maxReplyTokens, onText, onRequest }: ReplyOptions = {},
): Promise<Reply> {
  const seconds = endpoint.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS.chat;
  // The SDK's own limit on silence starts only with the first chunk.
  const silence = new AbortController();
  const watchdog = setTimeout(() => silence.abort(), seconds * 1000);
  let text = "";
  let finish: { finishReason: FinishReason; rawFinishReason?: string } | undefined;
  let failure: unknown;

  // The SDK would read such a body as a stream with no events, and report it as cut short.
  async function onResponse(response: Response): Promise<void> {
    if (!response.ok || !/text\/html|application\/json/i.test(response.headers.get("content-type") ?? ""))
      return;
    const body = await response.clone().text();
    if (!/^data:/m.test(body)) throw notAStream(endpoint, body);
  }

  try {
    const { fullStream } = streamText({
      model: providerFor(endpoint, { onRequest, onResponse }).languageModel(endpoint.model),
      messages: forProvider(messages, endpoint),
      allowSystemInMessages: true,
      maxOutputTokens: maxReplyTokens ?? replyTokensFor(await contextSizeOf(endpoint, signal)),
      maxRetries: 0,
      abortSignal: signal ? AbortSignal.any([signal, silence.signal]) : silence.signal,
      providerOptions: { openai: { store: false } },
      // Errors are read from the stream; the default would also print them, request and all.
      onError: () => {},
    });
    for await (const part of fullStream) {
      watchdog.refresh();
      if (part.type === "error") failure ??= part.error;
      if (part.type === "finish") finish = part;
      if (part.type === "text-delta") {
        text += part.text;
        onText?.(part.text);
      }
    }
  } catch (error) {
    failure ??= error;
  } finally {
    clearTimeout(watchdog);
  }

  if (signal?.aborted) return { text, ending: "stopped" };
  if (silence.signal.aborted) throw timedOut(endpoint, seconds);
  if (failure) throw explainFailure(failure, endpoint);
  if (!finish || (finish.finishReason === "other" && !finish.rawFinishReason)) throw cutShort(endpoint);
  if (finish.finishReason === "content-filter") {
    throw new StudioError("filtered", `${serverName(endpoint)} withheld the reply under its content policy.`);
  }
  if (!text.trim() && finish.finishReason === "length") {
    throw new StudioError(
      "empty-reply",
      `${endpoint.model} reached its length limit before it wrote a word. It may have spent it on reasoning, or the server's context may be full.`,
    );
  }
  if (!text.trim()) throw new StudioError("empty-reply", `${endpoint.model} sent an empty reply. Try again.`);
  return { text, ending: finish.finishReason === "length" ? "length" : "complete" };
}

function forProvider(messages: PromptMessage[], { provider }: Endpoint): ModelMessage[] {
  return messages.map((message, index): ModelMessage => {
    if (typeof message.content !== "string") {
      // Anthropic caches a prefix only up to a marked block; the SDK marks the last one of this message.
      const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
      return { role: "user", content: message.content, providerOptions };
    }
    if (message.role === "system" && index > 0 && !PROVIDERS[provider].systemInChat) {
      return { role: "user", content: `[System note]\n${message.content}` };
    }
    return { role: message.role, content: message.content };
  });
}
