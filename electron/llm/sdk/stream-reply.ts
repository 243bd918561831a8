import type { PromptMessage } from "../../../shared/llm/chat.ts";
import { hasCode } from "../../../shared/studio-error.ts";
import { contextSizeOf, replyTokensFor } from "../context-size.ts";
import type { Endpoint } from "../endpoint.ts";
import { type Delivery, NotStreamed, type Reply, type ReplyOptions, readReply } from "./read-reply.ts";
import { shapeMessages } from "./shape-messages.ts";

export type { Reply, ReplyOptions };

/**
 * Fails with a `StudioError`; whatever text came before the failure has already gone to `onText`.
 * A server that refuses the system role, or streaming, is asked once more without it.
 */
export async function streamReply(
  endpoint: Endpoint,
  messages: PromptMessage[],
  options: ReplyOptions = {},
): Promise<Reply> {
  const maxReplyTokens =
    options.maxReplyTokens ?? replyTokensFor(await contextSizeOf(endpoint, options.signal));
  let hasText = false;
  const onText = (text: string): void => {
    hasText ||= text !== "";
    options.onText?.(text);
  };

  async function attempt(systemRole: boolean, delivery: Delivery): Promise<Reply> {
    const shaped = shapeMessages(messages, endpoint, { systemRole });
    try {
      return await readReply(endpoint, shaped, delivery, { ...options, maxReplyTokens, onText });
    } catch (error) {
      if (hasText) throw error;
      if (delivery === "stream" && error instanceof NotStreamed) return attempt(systemRole, error);
      if (delivery === "stream" && hasCode(error, "stream-refused")) return attempt(systemRole, "whole");
      if (hasCode(error, "roles-refused") && shaped[0]?.role === "system") return attempt(false, delivery);
      throw error;
    }
  }
  return attempt(true, "stream");
}
