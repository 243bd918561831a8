import type { ImageCheck } from "../../shared/ipc/models.ts";
import { hasCode } from "../../shared/studio-error.ts";
import type { Endpoint } from "./endpoint.ts";
import { streamReply } from "./sdk.ts";

/** A plain green PNG, 64 pixels square. */
const GREEN_SQUARE =
  "iVBORw0KGgoAAAANSUhEUgAAAEAAAABAAQMAAACQp+OdAAAAA1BMVEUQsCBk9xDaAAAACXBIWXMAAAPoAAAD6AG1e1JrAAAAD0lEQVQoz2NgGAWjgHwAAAJAAAGMxat3AAAAAElFTkSuQmCC";

/**
 * Fails unless the model answers. It is then asked about a picture, because some servers accept
 * images and drop them unseen. Nothing of any persona is sent.
 */
export async function checkEndpoint(endpoint: Endpoint): Promise<ImageCheck> {
  await streamReply(endpoint, [{ role: "user", content: "Reply with the one word: ready" }]);
  try {
    const { text } = await streamReply(endpoint, [
      {
        role: "user",
        content: [
          { type: "text", text: "What colour is this picture? Answer with one English word." },
          { type: "file", mediaType: "image/png", data: GREEN_SQUARE },
        ],
      },
    ]);
    return /green/i.test(text) ? "sees" : "unsure";
  } catch (error) {
    return hasCode(error, "no-image-input") ? "refuses" : "unsure";
  }
}
