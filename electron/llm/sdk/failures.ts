import { APICallError } from "ai";
import type { ErrorCode } from "../../../shared/error-codes.ts";
import { baseUrlOf } from "../../../shared/llm/providers.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { type Endpoint, keyAdvice, serverName } from "../endpoint.ts";

const MAX_QUOTE = 300;
const ADDRESS_ADVICE = "Check the address, which often ends in /v1.";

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

/** For a success that is no stream: the page at a wrong address, or an error sent with status 200. */
export function notAStream(endpoint: Endpoint, body: string): StudioError {
  const said = quote(wordsIn(body), endpoint.key);
  return new StudioError(
    "not-a-stream",
    `${serverName(endpoint)} did not answer with a model's stream. ${ADDRESS_ADVICE}${said && ` It said: ${said}`}`,
  );
}

/**
 * Any failure of a call, in words that say what to do. The SDK's error is not kept as the cause:
 * it holds the whole request, persona and all, and would carry that into a log.
 */
export function explainFailure(error: unknown, endpoint: Endpoint): StudioError {
  if (error instanceof StudioError) return error;
  const server = serverName(endpoint);
  const said = quote(messageIn(error), endpoint.key);
  const failure = (code: ErrorCode, message: string): StudioError =>
    new StudioError(code, said ? `${message} It said: ${said}` : message);

  if (!APICallError.isInstance(error)) {
    return /^terminated|without a finish|no output generated/i.test(said)
      ? cutShort(endpoint)
      : failure("model-failed", `${server} could not answer.`);
  }
  const status = error.statusCode;
  if (status === undefined) {
    return new StudioError(
      "unreachable",
      `Could not reach ${baseUrlOf(endpoint)}. Check the address, and that the server is running. (${said})`,
    );
  }
  if (status < 300) {
    return /terminated/.test(String(error.cause))
      ? cutShort(endpoint)
      : failure("model-failed", `${server} sent a reply that could not be read.`);
  }
  if (status < 400) {
    const target = error.responseHeaders?.location ?? "another address";
    return new StudioError(
      "redirected",
      `${server} redirects to ${target}, and redirects are not followed. Correct the address.`,
    );
  }
  // Google and xAI answer a wrong key with 400; a 403 may as well be moderation or a region.
  if (status === 401 || ([400, 403].includes(status) && /api.key/i.test(said))) {
    return failure(
      "key-refused",
      endpoint.key
        ? `${server} refused the API key. Check it, or make a new one.`
        : `${server} wants an API key. ${keyAdvice(endpoint)}`,
    );
  }
  if (status === 403) return failure("model-failed", `${server} refused the request (HTTP 403).`);
  if (status === 429) {
    const seconds = Number(error.responseHeaders?.["retry-after"]);
    const when = seconds > 0 ? `in ${seconds} s` : "in a moment";
    return failure(
      "rate-limited",
      `${server} says that a rate limit or quota is reached. Try again ${when}.`,
    );
  }
  if (/image|vision|multimodal/i.test(said) && /support|not a multimodal|unknown variant/i.test(said)) {
    return failure("no-image-input", `${endpoint.model} does not take these images.`);
  }
  if (status === 404) {
    return failure(
      "model-not-found",
      `Found no model "${endpoint.model}" at ${baseUrlOf(endpoint)}. Check the name and the address, which often ends in /v1.`,
    );
  }
  return failure("model-failed", `${server} could not answer (HTTP ${status}).`);
}

/** The SDK reads only its provider's shape of error, and gives the bare status text for any other. */
function messageIn(error: unknown): string {
  const isUnread = APICallError.isInstance(error) && !error.data && (error.statusCode ?? 0) >= 400;
  const body = isUnread ? wordsIn(error.responseBody ?? "") : "";
  return body || String((error as { message?: unknown } | undefined)?.message ?? error ?? "");
}

/** A web page has nothing worth quoting. */
function wordsIn(body: string): string {
  return /^\s*</.test(body) ? "" : body.replace(/\s+/g, " ");
}

/** Some providers repeat the key that they refuse. */
function quote(message: string, key: string | undefined): string {
  return (key ? message.replaceAll(key, "[key]") : message).trim().slice(0, MAX_QUOTE);
}
