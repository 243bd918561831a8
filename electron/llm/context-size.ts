import { baseUrlOf } from "../../shared/llm/providers.ts";
import type { Endpoint } from "./endpoint.ts";
import { askContext } from "./server/ask-context.ts";

/** Room for a reasoning model to think before it writes a short answer. */
const MAX_REPLY_TOKENS = 4096;
const REMEMBER_MS = 5 * 60_000;

const answers = new Map<string, { tokens?: number; until: number }>();

/** Tokens that the request and the reply share. Undefined when neither the user nor the server says. */
export async function contextSizeOf(endpoint: Endpoint, signal?: AbortSignal): Promise<number | undefined> {
  if (endpoint.contextTokens) return endpoint.contextTokens;
  const address = baseUrlOf(endpoint);
  const name = `${address} ${endpoint.model}`;
  const known = answers.get(name);
  if (known && known.until > Date.now()) return known.tokens;
  try {
    const tokens = await askContext(endpoint, signal);
    // A hosted list is long and steady. A local server is quick to ask, and is restarted with other sizes.
    if (address.startsWith("https:") && !signal?.aborted)
      answers.set(name, { tokens, until: Date.now() + REMEMBER_MS });
    return tokens;
  } catch {
    // If the server is at fault, the request that follows will say how.
    return undefined;
  }
}

/** What is kept free for the reply. KoboldCpp takes all of it off the context before it reads the request. */
export function replyTokensFor(contextSize: number | undefined): number {
  return Math.min(MAX_REPLY_TOKENS, Math.floor((contextSize ?? Number.POSITIVE_INFINITY) / 4));
}
