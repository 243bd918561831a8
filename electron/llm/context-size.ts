import type { Endpoint } from "./endpoint.ts";

/** Tokens that the request and the reply share. Undefined when neither the user nor the server says. */
export async function contextSizeOf(endpoint: Endpoint, _signal?: AbortSignal): Promise<number | undefined> {
  return endpoint.contextTokens;
}

/** Room for a reasoning model to think before it writes a short answer. */
const MAX_REPLY_TOKENS = 4096;

/** What is kept free for the reply. KoboldCpp takes all of it off the context before it reads the request. */
export function replyTokensFor(contextSize: number | undefined): number {
  return Math.min(MAX_REPLY_TOKENS, Math.floor((contextSize ?? Number.POSITIVE_INFINITY) / 4));
}
