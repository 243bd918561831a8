import { generateImage, NoImageGeneratedError } from "ai";
import { DEFAULT_TIMEOUT_SECONDS } from "../../../shared/llm/providers.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import type { Endpoint } from "../endpoint.ts";
import { explainFailure, timedOut } from "../server/failures.ts";
import { withPictureInline } from "../server/picture-link.ts";
import { send } from "../server/send.ts";
import { watchSilence } from "../server/silence.ts";
import { providerFor } from "./providers.ts";

export async function generatePicture(
  endpoint: Endpoint,
  prompt: { text: string; images: Uint8Array[] },
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const seconds = endpoint.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS.drawing;
  const silence = watchSilence(seconds, signal);
  const request = async (url: string, init?: RequestInit): Promise<Response> =>
    withPictureInline(endpoint, await send(endpoint, url, init, silence.heard), silence);
  try {
    const { image } = await generateImage({
      model: providerFor(endpoint, request).imageModel(endpoint.model),
      prompt: prompt.images.length > 0 ? prompt : prompt.text,
      maxRetries: 0,
      abortSignal: silence.signal,
    });
    return image.uint8Array;
  } catch (error) {
    if (signal?.aborted) throw new StudioError("cancelled", "The drawing was stopped.");
    if (silence.hasRunOut()) throw timedOut(endpoint, seconds);
    if (NoImageGeneratedError.isInstance(error)) {
      throw new StudioError(
        "empty-reply",
        `${endpoint.model} sent no picture. Try again, or reword the request.`,
      );
    }
    throw explainFailure(error, endpoint);
  } finally {
    silence.end();
  }
}
