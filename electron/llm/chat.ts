import type { ChatReply } from "../../shared/ipc/models.ts";
import { takesImages } from "../../shared/llm/providers.ts";
import { hasCode, messageOf } from "../../shared/studio-error.ts";
import { buildRequest, type RequestInput } from "./build-request.ts";
import type { Endpoint } from "./endpoint.ts";
import { type ReplyOptions, streamReply } from "./sdk.ts";

type ChatInput = Omit<RequestInput, "takesImages">;

/** One turn. A failure is part of the reply, beside the text that came before it and the request that caused it. */
export async function chatReply(
  endpoint: Endpoint,
  input: ChatInput,
  { signal, onText }: Omit<ReplyOptions, "onRequest"> = {},
): Promise<ChatReply> {
  const sees = takesImages(endpoint);
  const reply: ChatReply = { text: "", ending: "failed", board: boardForm(input, sees) };
  try {
    const { ending } = await streamReply(endpoint, buildRequest({ ...input, takesImages: sees }), {
      signal,
      onRequest: (request) => {
        reply.request = request;
      },
      onText: (text) => {
        reply.text += text;
        onText?.(text);
      },
    });
    return { ...reply, ending };
  } catch (error) {
    if (reply.board === "pictures" && hasCode(error, "no-image-input")) {
      return chatReply({ ...endpoint, takesImages: false }, input, { signal, onText });
    }
    return { ...reply, error: messageOf(error) };
  }
}

function boardForm({ pictures, description }: ChatInput, sees: boolean): ChatReply["board"] {
  if (pictures.length === 0) return "none";
  if (sees) return "pictures";
  return description ? "description" : "unavailable";
}
