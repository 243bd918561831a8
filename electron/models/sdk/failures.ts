import { APICallError } from "ai";
import { baseUrlOf } from "../../../shared/providers.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { type Connection, serverName } from "../connection.ts";

const MAX_QUOTE = 300;

export function timedOut(connection: Connection, seconds: number): StudioError {
  return new StudioError(
    "timeout",
    `${serverName(connection)} timed out: it sent nothing for ${seconds} s. Try again, or raise the time limit.`,
  );
}

export function cutShort(connection: Connection): StudioError {
  return new StudioError(
    "cut-short",
    `${serverName(connection)} broke off, so the reply was cut short. Try again.`,
  );
}

/**
 * Any failure of a call, in words that say what to do. The SDK's error is not kept as the cause:
 * it holds the whole request, persona and all, and would carry that into a log.
 */
export function explainFailure(error: unknown, connection: Connection): StudioError {
  if (error instanceof StudioError) return error;
  const server = serverName(connection);
  const said = quote(error, connection.key);
  const failure = (code: string, message: string): StudioError =>
    new StudioError(code, said ? `${message} It said: ${said}` : message);

  if (!APICallError.isInstance(error)) {
    return /^terminated|without a finish|no output generated/i.test(said)
      ? cutShort(connection)
      : failure("model-failed", `${server} could not answer.`);
  }
  const status = error.statusCode;
  if (status === undefined) {
    return new StudioError(
      "unreachable",
      `Could not reach ${baseUrlOf(connection)}. Check the address, and that the server is running. (${said})`,
    );
  }
  if (status < 300) {
    return /terminated/.test(String(error.cause))
      ? cutShort(connection)
      : failure("model-failed", `${server} sent a reply that could not be read.`);
  }
  // Google and xAI answer a wrong key with 400.
  if (status === 401 || status === 403 || (status === 400 && /api.key/i.test(said))) {
    return failure("key-refused", `${server} refused the API key. Check it, or make a new one.`);
  }
  if (status === 429) {
    const seconds = Number(error.responseHeaders?.["retry-after"]);
    const when = seconds > 0 ? `in ${seconds} s` : "in a moment";
    return failure(
      "rate-limited",
      `${server} says that a rate limit or quota is reached. Try again ${when}.`,
    );
  }
  if (/image|vision|multimodal/i.test(said) && /support|not a multimodal|unknown variant/i.test(said)) {
    return failure("no-image-input", `${connection.model} does not take these images.`);
  }
  if (status < 400 || status === 404) {
    return failure(
      "model-not-found",
      `Found no model "${connection.model}" at ${baseUrlOf(connection)}. Check the name and the address, which often ends in /v1.`,
    );
  }
  return failure("model-failed", `${server} could not answer (HTTP ${status}).`);
}

/** Some providers repeat the key that they refuse. */
function quote(error: unknown, key: string | undefined): string {
  const message = String((error as { message?: unknown } | undefined)?.message ?? error ?? "");
  return (key ? message.replaceAll(key, "[key]") : message).trim().slice(0, MAX_QUOTE);
}
