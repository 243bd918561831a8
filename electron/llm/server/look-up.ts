import { DEFAULT_TIMEOUT_SECONDS } from "../../../shared/llm/providers.ts";
import type { Endpoint } from "../endpoint.ts";
import { jsonIn, timedOut } from "./failures.ts";
import { keyHeaders, send } from "./send.ts";
import { watchSilence } from "./silence.ts";

/** A reply waits for these questions, so a server that ignores them must not hold it up for long. */
const QUESTION_SECONDS = 10;

/** Asks a server about itself. With `post`, it is asked to do something, and gets the whole time limit. */
export async function lookUp(
  endpoint: Endpoint,
  url: string,
  { signal, post }: { signal?: AbortSignal; post?: object } = {},
): Promise<unknown> {
  const seconds = post ? (endpoint.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS.chat) : QUESTION_SECONDS;
  const silence = watchSilence(seconds, signal);
  const init = {
    signal: silence.signal,
    headers: { ...keyHeaders(endpoint), ...(post && { "content-type": "application/json" }) },
    ...(post && { method: "POST", body: JSON.stringify(post) }),
  };
  try {
    return jsonIn(await (await send(endpoint, url, init, silence.heard)).text());
  } catch (error) {
    throw silence.hasRunOut() ? timedOut(endpoint, seconds) : error;
  } finally {
    silence.end();
  }
}
