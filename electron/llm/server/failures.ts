/** Each failure of a call, in words that say what to do. */

import { attempt } from "es-toolkit";
import { z } from "zod";
import type { ErrorCode } from "../../../shared/error-codes.ts";
import { baseUrlOf } from "../../../shared/llm/providers.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { type Endpoint, keyAdvice, serverName } from "../endpoint.ts";

const MAX_QUOTE = 400;
export const ADDRESS_ADVICE = "Check the address, which often ends in /v1.";

const OVERFLOW =
  /exceeds? the (available |maximum )?context|maximum context length|prompt is too long|input token count.*exceeds/i;
/** What the templates of Gemma, Mistral and their kin raise, and what Google says for Gemma. */
const ROLE_REFUSAL =
  /roles must alternate|only user and assistant|(system|developer) (role|message|prompt|instruction)s?\b.{0,20}\bnot (support|allow|enabled)|not support.{0,20}\bsystem/i;
const STREAM_REFUSAL = /stream\w*\b.{0,30}\b(not |un)support|(not |un)support.{0,30}\bstream/i;

export class ContextFull extends StudioError {
  /** The request's length by the server's own count, where it gives one. */
  readonly requestTokens?: number;

  constructor(message: string, requestTokens?: number) {
    super("context-full", message);
    this.requestTokens = requestTokens;
  }
}

export function timedOut(endpoint: Endpoint, seconds: number): StudioError {
  return new StudioError(
    "timeout",
    `${serverName(endpoint)} timed out: it sent nothing for ${seconds} s. Try again, or raise the time limit.`,
  );
}

export function cutShort(endpoint: Endpoint): StudioError {
  return new StudioError(
    "cut-short",
    `${serverName(endpoint)} broke off, so the reply was cut short. Try again.`,
  );
}

export function unreachable(endpoint: Endpoint, error: Error): StudioError {
  const cause = error.cause instanceof Error ? error.cause : error;
  const said = quote(cause.message || String((cause as NodeJS.ErrnoException).code), endpoint);
  const advice = /cert/i.test(said)
    ? "Its certificate is not trusted."
    : /proxy|tunnel/i.test(said)
      ? "Check the system's proxy."
      : "Check the address, and that the server is running.";
  return new StudioError("unreachable", `Could not reach ${baseUrlOf(endpoint)}. ${advice} (${said})`);
}

export function redirected(endpoint: Endpoint, target?: string | null): StudioError {
  return new StudioError(
    "redirected",
    `${serverName(endpoint)} redirects to ${target ?? "another address"}, and redirects are not followed. Correct the address.`,
  );
}

/** For a success that holds no reply: the page at a wrong address, or an error sent with status 200. */
export function notAReply(endpoint: Endpoint, body: string): StudioError {
  const message = `${serverName(endpoint)} did not answer with a model's reply. ${ADDRESS_ADVICE}`;
  return quoting("not-a-stream", message, quote(wordsIn(body), endpoint));
}

/**
 * For an error that the SDK raised, or found in a stream. It is not kept as the cause: it holds the
 * whole request, persona and all, and would carry that into a log.
 */
export function explainFailure(error: unknown, endpoint: Endpoint): StudioError {
  for (let link = error; link instanceof Error; link = link.cause) {
    if (link instanceof StudioError) return link;
  }
  const said = quote(complaintIn(error) ?? "", endpoint);
  if (/without a finish|no output generated/i.test(said)) return cutShort(endpoint);
  return (
    refusalIn(said, endpoint) ?? quoting("model-failed", `${serverName(endpoint)} could not answer.`, said)
  );
}

export function explainStatus(endpoint: Endpoint, response: Response, body: string): StudioError {
  const { status, statusText, headers } = response;
  const server = serverName(endpoint);
  const said = quote(wordsIn(body) || statusText, endpoint);
  if (status < 400) return redirected(endpoint, headers.get("location"));
  // Google and xAI answer a wrong key with 400; a 403 may as well be moderation or a region.
  if (status === 401 || ([400, 403].includes(status) && /api.key/i.test(said))) {
    const message = endpoint.key
      ? `${server} refused the API key. Check it, or make a new one.`
      : `${server} wants an API key. ${keyAdvice(endpoint)}`;
    return quoting("key-refused", message, said);
  }
  if (status === 403) return quoting("model-failed", `${server} refused the request (HTTP 403).`, said);
  if (status === 429) {
    const seconds = Number(headers.get("retry-after"));
    const when = seconds > 0 ? `in ${seconds} s` : "in a moment";
    const message = `${server} says that a rate limit or quota is reached. Try again ${when}.`;
    return quoting("rate-limited", message, said);
  }
  const refusal = refusalIn(said, endpoint);
  if (refusal) return refusal;
  if (status === 404) {
    const message = `Found no model "${endpoint.model}" at ${baseUrlOf(endpoint)}. Check the name and the address, which often ends in /v1.`;
    return quoting("model-not-found", message, said);
  }
  return quoting("model-failed", `${server} could not answer (HTTP ${status}).`, said);
}

/** The refusals that a request in another form can get past. Servers agree on no status for them. */
function refusalIn(said: string, endpoint: Endpoint): StudioError | undefined {
  const { model } = endpoint;
  if (OVERFLOW.test(said)) {
    const counted = /request \((\d+) tokens\)|too long: (\d+) tokens/.exec(said);
    return new ContextFull(
      `The request is too long for the context of ${model}. Shorten it, give the server a longer context, or correct Context size in Settings. It said: ${said}`,
      counted ? Number(counted[1] ?? counted[2]) : undefined,
    );
  }
  if (ROLE_REFUSAL.test(said)) {
    return quoting("roles-refused", `The chat template of ${model} refused the roles of the messages.`, said);
  }
  if (
    /image|vision|multimodal/i.test(said) &&
    /support|not a multimodal|unknown variant|missing data/i.test(said)
  ) {
    return quoting("no-image-input", `${model} does not take these images.`, said);
  }
  return STREAM_REFUSAL.test(said) ? quoting("stream-refused", `${model} does not stream.`, said) : undefined;
}

function quoting(code: ErrorCode, message: string, said: string): StudioError {
  return new StudioError(code, said ? `${message} It said: ${said}` : message);
}

const complaint = z
  .object({
    error: z.unknown(),
    message: z.string(),
    metadata: z.object({ raw: z.unknown() }).partial().nullable(),
  })
  .partial();

/** OpenRouter's own message is "Provider returned error"; the cause is in `metadata.raw`, often as JSON again. */
function complaintIn(value: unknown): string | undefined {
  if (typeof value === "string") return wordsIn(value);
  if (value instanceof Error) return value.message;
  const { error, message, metadata } = complaint.safeParse(value).data ?? {};
  const cause = metadata?.raw ? (complaintIn(metadata.raw) ?? JSON.stringify(metadata.raw)) : undefined;
  return [message ?? (error ? complaintIn(error) : undefined), cause].filter(Boolean).join(": ") || undefined;
}

/** A web page has nothing worth quoting. */
function wordsIn(body: string): string {
  if (/^\s*</.test(body)) return "";
  return (/^\s*\{/.test(body) && complaintIn(jsonIn(body))) || body;
}

export function jsonIn(body: string): unknown {
  return attempt(() => JSON.parse(body))[1] ?? undefined;
}

/** Some providers repeat the key that they refuse. A template's error starts with a listing of its source. */
function quote(message: string, { key }: Endpoint): string {
  return (key ? message.replaceAll(key, "[key]") : message)
    .replace(/^.*(?=Jinja Exception)/s, "")
    .replace(/\s+/g, " ")
    .trim()
    .slice(0, MAX_QUOTE);
}
