/** Decides what of a chat and its board goes into a context that cannot hold it all. */
import { sortBy, sumBy } from "es-toolkit";
import type { LeftOut } from "../../shared/ipc/models.ts";
import { formatNumber } from "../../shared/library/wording.ts";
import { isFilled } from "../../shared/persona/body-fields.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type BoardPicture, boardInWords, boardParts } from "./board-message.ts";
import { buildRequest, type RequestInput } from "./build-request.ts";
import { replyTokensFor } from "./context-size.ts";
import type { Measure } from "./request-tokens.ts";

/** With less room than this for the reply, it is not worth asking. */
const MIN_REPLY_TOKENS = 128;

export interface Fitted {
  input: RequestInput;
  replyTokens: number;
  leftOut?: LeftOut;
}

/**
 * The persona, its lore, the scene and the last message always go. Recent messages get up to half of what is left,
 * then come appearance pictures, then vibe pictures, then older messages.
 */
export function fitToContext(input: RequestInput, contextTokens: number, measure: Measure): Fitted {
  const history = input.history.filter(({ content }) => isFilled(content));
  const essential = measure(buildRequest({ ...input, pictures: [], history: history.slice(-1) }));
  const share = replyTokensFor(contextTokens);
  const replyTokens = Math.min(share, contextTokens - essential);
  if (replyTokens < Math.min(share, MIN_REPLY_TOKENS)) {
    throw tooSmall(measure(buildRequest({ ...input, pictures: [], history: [] })), essential, contextTokens);
  }
  const room = contextTokens - replyTokens - essential;

  const earlier = history.slice(0, -1).map((turn) => ({ role: turn.role, tokens: measure([turn]) }));
  const board = fitBoard(
    input,
    room - sumBy(latestWithin(earlier, room / 2), ({ tokens }) => tokens),
    measure,
  );
  const turns = earlier.length - latestWithin(earlier, room - board.tokens).length;

  const missing = (role: BoardPicture["role"]): number =>
    input.takesImages
      ? input.pictures.filter((picture) => picture.role === role && !board.shown.includes(picture)).length
      : 0;
  const leftOut = {
    turns,
    appearance: missing("appearance"),
    vibe: missing("vibe"),
    description:
      !input.takesImages && Boolean(input.description) && input.pictures.length > 0 && !board.inWords,
  };
  return {
    input: {
      ...input,
      history: history.slice(turns),
      pictures: board.inWords ? input.pictures : board.shown,
      takesImages: !board.inWords,
    },
    replyTokens,
    leftOut: Object.values(leftOut).some(Boolean) ? { ...leftOut, contextTokens } : undefined,
  };
}

/** A chat that is cut starts with the user, so that no answer stands without its question. */
function latestWithin<Turn extends { role: string; tokens: number }>(turns: Turn[], room: number): Turn[] {
  let left = room;
  const tooOld = turns.findLastIndex(({ tokens }) => {
    left -= tokens;
    return left < 0;
  });
  if (tooOld < 0) return turns;
  const start = turns.findIndex(({ role }, index) => index > tooOld && role === "user");
  return start < 0 ? [] : turns.slice(start);
}

/** When not one picture fits, their description may. */
function fitBoard(
  { pictures, description, takesImages }: RequestInput,
  room: number,
  measure: Measure,
): { shown: BoardPicture[]; inWords: boolean; tokens: number } {
  const ranked = sortBy([...pictures], [({ role }) => (role === "appearance" ? 0 : 1)]);
  for (let count = takesImages ? pictures.length : 0; count > 0; count--) {
    const shown = pictures.filter((picture) => ranked.indexOf(picture) < count);
    const tokens = measure([{ role: "user", content: boardParts(shown) }]);
    if (tokens <= room) return { shown, inWords: false, tokens };
  }
  const tokens = measure([{ role: "user", content: boardInWords(description) }]);
  const inWords = pictures.length > 0 && (!takesImages || Boolean(description)) && tokens <= room;
  return { shown: [], inWords, tokens: inWords ? tokens : 0 };
}

function tooSmall(persona: number, withMessage: number, contextTokens: number): StudioError {
  const about = (tokens: number): string => `about ${formatNumber(tokens)} tokens`;
  const context = `the model's context of ${formatNumber(contextTokens)}`;
  const cause =
    persona + MIN_REPLY_TOKENS > contextTokens
      ? `The persona does not fit: with its lore and the scene it takes ${about(persona)}, which leaves no room for a reply in ${context}. Shorten the persona`
      : `Your message does not fit: with the persona it takes ${about(withMessage)}, which leaves no room for a reply in ${context}. Shorten the message`;
  return new StudioError("context-full", `${cause}, or give the server a longer context.`);
}
