import type { ImageCheck } from "../../shared/ipc/models.ts";
import type { PromptMessage } from "../../shared/llm/chat.ts";
import { hasCode, StudioError } from "../../shared/studio-error.ts";
import type { Endpoint } from "./endpoint.ts";
import { streamReply } from "./sdk.ts";

/** A plain green PNG, 64 pixels square. */
const GREEN_SQUARE =
  "iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAAA1BMVEUQsCBk9xDaAAAACXBIWXMAAAPoAAAD6AG1e1JrAAAAD0lEQVQoz2NgGAWjgHwAAAJAAAGMxat3AAAAAElFTkSuQmCC";

/** The roles of a chat with a scene and a note, so that the test meets whatever a chat would. */
const SHORT_CHAT: PromptMessage[] = [
  { role: "system", content: "This is a test of the connection." },
  { role: "user", content: "Hello." },
  { role: "user", content: "Are you there?" },
  { role: "assistant", content: "Yes." },
  { role: "system", content: "Keep it short." },
  { role: "user", content: "Reply with the one word: ready" },
];

/**
 * Fails unless the model answers. It is then asked about a picture, because some servers accept
 * images and drop them unseen. Nothing of any persona is sent.
 */
export async function checkEndpoint(endpoint: Endpoint): Promise<ImageCheck> {
  await streamReply(endpoint, SHORT_CHAT);
  try {
    const { text } = await streamReply(endpoint, [
      { role: "system", content: "Answer with one English word." },
      {
        role: "user",
        content: [
          { type: "text", text: "What colour is this picture?" },
          { type: "file", mediaType: "image/png", data: GREEN_SQUARE },
        ],
      },
    ]);
    return /green/i.test(text) ? "sees" : "unsure";
  } catch (error) {
    if (hasCode(error, "no-image-input")) return "refuses";
    if (hasCode(error, "empty-reply")) return "unsure";
    if (!(error instanceof StudioError)) throw error;
    const advice = error.code === "model-failed" ? " If it cannot see, set Image input to Text only." : "";
    throw new StudioError(
      error.code,
      `The model answered text, but not a request with a picture.${advice} ${error.message}`,
    );
  }
}
