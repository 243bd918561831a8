/** One request, and what came of it. */
import {
  type FinishReason,
  type ModelMessage,
  simulateStreamingMiddleware,
  streamText,
  wrapLanguageModel,
} from "ai";
import { z } from "zod";
import type { SentRequest } from "../../../shared/llm/chat.ts";
import { DEFAULT_TIMEOUT_SECONDS } from "../../../shared/llm/providers.ts";
import { hasCode, StudioError } from "../../../shared/studio-error.ts";
import { type Endpoint, serverName } from "../endpoint.ts";
import { cutShort, explainFailure, notAReply, timedOut } from "../server/failures.ts";
import { send } from "../server/send.ts";
import { watchSilence } from "../server/silence.ts";
import { providerFor } from "./providers.ts";

export interface ReplyOptions {
  signal?: AbortSignal;
  /** The longest reply, reasoning included. By default a share of the context: see `replyTokensFor`. */
  maxReplyTokens?: number;
  onText?: (text: string) => void;
  onRequest?: (request: SentRequest) => void;
  /** A model has taken the request, and begun to answer. */
  onAccepted?: () => void;
}

export interface Reply {
  text: string;
  ending: "complete" | "stopped" | "length";
}

interface Finish {
  finishReason: FinishReason;
  rawFinishReason?: string;
}

/** A server answered a request for a stream with its whole reply at once. */
export class NotStreamed extends StudioError {
  readonly body: string;

  constructor(endpoint: Endpoint, body: string) {
    super("not-a-stream", notAReply(endpoint, body).message);
    this.body = body;
  }
}

/** How the reply is got: as a stream, by asking for it whole, or from a body that has already come. */
export type Delivery = "stream" | "whole" | NotStreamed;

/** OpenRouter puts a provider's failure beside the finish reason, where the SDK does not look. */
const failedChoice = z.object({ choices: z.tuple([z.object({ error: z.looseObject({}) })]) });

export async function readReply(
  endpoint: Endpoint,
  messages: ModelMessage[],
  delivery: Delivery,
  { signal, maxReplyTokens, onText, onRequest, onAccepted }: ReplyOptions,
): Promise<Reply> {
  const seconds = endpoint.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS.chat;
  const silence = watchSilence(seconds, signal);
  let text = "";
  let lastBytes = "";
  let finish: Finish | undefined;
  let failure: unknown;

  async function request(url: string, init?: RequestInit): Promise<Response> {
    if (delivery instanceof NotStreamed) return new Response(delivery.body);
    onRequest?.({ url, body: String(init?.body) });
    const response = await send(endpoint, url, init, (bytes) => {
      silence.heard();
      lastBytes = (lastBytes + Buffer.from(bytes).toString("latin1")).slice(-200);
    });
    if (delivery === "whole" || !response.body) return response;
    const [start, body] = response.body.tee();
    if (!(await startsAsStream(start))) throw new NotStreamed(endpoint, await new Response(body).text());
    onAccepted?.();
    return new Response(body, response);
  }

  try {
    const model = providerFor(endpoint, request).languageModel(endpoint.model) as Wrappable;
    const { fullStream } = streamText({
      model:
        delivery === "stream"
          ? model
          : wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() }),
      messages,
      allowSystemInMessages: true,
      maxOutputTokens: maxReplyTokens,
      maxRetries: 0,
      abortSignal: silence.signal,
      includeRawChunks: true,
      providerOptions: { openai: { store: false } },
      // Errors are read from the stream; the default would also print them, request and all.
      onError: () => {},
    });
    for await (const part of fullStream) {
      if (part.type === "raw") failure ??= failedChoice.safeParse(part.rawValue).data?.choices[0];
      if (part.type === "error") failure ??= part.error;
      if (part.type === "finish") finish = part;
      if (part.type === "text-delta") {
        if (delivery !== "stream") onAccepted?.();
        text += part.text;
        onText?.(part.text);
      }
    }
  } catch (error) {
    failure ??= error;
  } finally {
    silence.end();
  }

  if (signal?.aborted) return { text, ending: "stopped" };
  if (silence.hasRunOut()) throw timedOut(endpoint, seconds);
  if (delivery instanceof NotStreamed && (failure || !(text || finish?.rawFinishReason))) throw delivery;
  // Some servers give no finish reason. Their reply is whole if it came in one piece, or its stream was signed off.
  const hasEnded = delivery !== "stream" || /data: ?\[DONE\]/.test(lastBytes);
  if (failure) {
    const explained = explainFailure(failure, endpoint);
    if (!hasEnded || !text || !hasCode(explained, "cut-short")) throw explained;
    return judged(endpoint, text, finish?.rawFinishReason ? finish : undefined);
  }
  if (!hasEnded && (!finish || (finish.finishReason === "other" && !finish.rawFinishReason)))
    throw cutShort(endpoint);
  return judged(endpoint, text, finish);
}

type Wrappable = Parameters<typeof wrapLanguageModel>[0]["model"];

/** By its first bytes, since servers label streams and whole replies carelessly. */
async function startsAsStream(body: ReadableStream<Uint8Array>): Promise<boolean> {
  const reader = body.getReader();
  let start = "";
  try {
    for (let part = await reader.read(); part.value; part = await reader.read()) {
      start = (start + new TextDecoder().decode(part.value)).trimStart();
      if (start.length >= "event:".length) break;
    }
    return /^(data|event|id|retry)?:|^$/.test(start);
  } finally {
    // Not awaited: cancelling one copy of a body settles only when the other is done too.
    reader.cancel().catch(() => {});
  }
}

function judged(endpoint: Endpoint, text: string, finish: Finish | undefined): Reply {
  const reason = finish?.finishReason;
  if (reason === "error" || finish?.rawFinishReason === "error") {
    throw new StudioError(
      "model-failed",
      `${serverName(endpoint)} ended the reply with an error. Try again.`,
    );
  }
  if (reason === "content-filter") {
    throw new StudioError("filtered", `${serverName(endpoint)} withheld the reply under its content policy.`);
  }
  if (!text.trim() && reason === "length") {
    throw new StudioError(
      "empty-reply",
      `${endpoint.model} reached its length limit before it wrote a word. It may have spent it on reasoning, or the server's context may be full.`,
    );
  }
  if (!text.trim()) throw new StudioError("empty-reply", `${endpoint.model} sent an empty reply. Try again.`);
  return { text, ending: reason === "length" ? "length" : "complete" };
}
