import type { ChatReply } from "../../shared/ipc/models.ts";
import { takesImages } from "../../shared/llm/providers.ts";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { buildRequest, type RequestInput } from "./build-request.ts";
import { contextSizeOf, replyTokensFor } from "./context-size.ts";
import type { Endpoint } from "./endpoint.ts";
import { type Fitted, fitToContext } from "./fit-context.ts";
import { loadMeasure, tokensAtMost } from "./request-tokens.ts";
import { type ReplyOptions, streamReply } from "./sdk.ts";
import { ContextFull } from "./server/failures.ts";

type ChatInput = Omit<RequestInput, "takesImages">;

/** How often a turn is cut further for a server that counts more tokens than we do. */
const MAX_REFITS = 3;
/** The step for a server that does not say how many it counted. */
const REFIT_STEP = 1.4;

/** One turn. A failure is part of the reply, beside the text that came before it and the request that caused it. */
export async function chatReply(
  endpoint: Endpoint,
  chat: ChatInput,
  { signal, onText }: Pick<ReplyOptions, "signal" | "onText"> = {},
): Promise<ChatReply> {
  const contextTokens = await contextSizeOf(endpoint, signal);

  /** `scale` is the server's count of tokens for each one of ours. */
  async function attempt(input: RequestInput, scale: number, refits: number): Promise<ChatReply> {
    const reply: ChatReply = { text: "", ending: "failed", board: "none" };
    let sent = input;
    try {
      const { input: fitted, replyTokens, leftOut } = await fit(input, contextTokens, scale);
      sent = fitted;
      const { ending } = await streamReply(endpoint, buildRequest(sent), {
        signal,
        maxReplyTokens: replyTokens,
        onRequest: (request) => {
          reply.request = request;
        },
        onAccepted: () => Object.assign(reply, { isAccepted: true, board: boardForm(sent), leftOut }),
        onText: (text) => {
          reply.text += text;
          onText?.(text);
        },
      });
      return { ...reply, ending };
    } catch (error) {
      if (!reply.text && boardForm(sent) === "pictures" && hasCode(error, "no-image-input")) {
        return attempt({ ...input, takesImages: false }, scale, refits);
      }
      if (!reply.text && error instanceof ContextFull && contextTokens && refits < MAX_REFITS) {
        const counted = (error.requestTokens ?? 0) / (await loadMeasure())(buildRequest(sent));
        return attempt(input, counted > scale ? counted : scale * REFIT_STEP, refits + 1);
      }
      return { ...reply, error: messageOf(error) };
    }
  }
  return attempt({ ...chat, takesImages: takesImages(endpoint) }, 1, 0);
}

async function fit(input: RequestInput, contextTokens: number | undefined, scale: number): Promise<Fitted> {
  const replyTokens = replyTokensFor(contextTokens);
  if (!contextTokens || tokensAtMost(buildRequest(input)) * scale + replyTokens <= contextTokens) {
    return { input, replyTokens };
  }
  const measure = await loadMeasure();
  return fitToContext(input, contextTokens, (messages) => Math.ceil(measure(messages) * scale));
}

function boardForm({ pictures, description, takesImages: sees }: RequestInput): ChatReply["board"] {
  if (pictures.length === 0) return "none";
  if (sees) return "pictures";
  return description ? "description" : "unavailable";
}
