import { sortBy } from "es-toolkit";
import { formatNumber } from "../../shared/library/wording.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { BoardPicture } from "./board-message.ts";
import { contextSizeOf, replyTokensFor } from "./context-size.ts";
import { descriptionRequest } from "./description-prompt.ts";
import type { Endpoint } from "./endpoint.ts";
import { loadMeasure, tokensAtMost } from "./request-tokens.ts";

/** As much of a board as the model can be shown at once. The roles take turns, since each is to be described. */
export async function picturesToDescribe(
  pictures: readonly BoardPicture[],
  endpoint: Endpoint,
  signal?: AbortSignal,
): Promise<readonly BoardPicture[]> {
  const context = await contextSizeOf(endpoint, signal);
  if (!context) return pictures;
  const room = context - replyTokensFor(context);
  if (tokensAtMost(descriptionRequest(pictures)) <= room) return pictures;

  const measure = await loadMeasure();
  const placeInRole = (picture: BoardPicture): number =>
    pictures.filter(({ role }) => role === picture.role).indexOf(picture);
  const ranked = sortBy([...pictures], [placeInRole, "role"]);
  const roles = new Set(pictures.map(({ role }) => role));
  for (let count = pictures.length; count >= roles.size; count--) {
    const shown = pictures.filter((picture) => ranked.indexOf(picture) < count);
    if (measure(descriptionRequest(shown)) <= room) return shown;
  }
  throw new StudioError(
    "context-full",
    `The context of ${endpoint.model}, ${formatNumber(context)} tokens, is too short for the board's pictures. Give the server a longer one.`,
  );
}
