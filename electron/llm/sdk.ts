/** The only way into `sdk/`. The AI SDK is large, so it loads on the first call and never at start-up. */
import type * as pictures from "./sdk/generate-picture.ts";
import type * as replies from "./sdk/stream-reply.ts";

export type { ReplyOptions } from "./sdk/stream-reply.ts";

export const streamReply: typeof replies.streamReply = async (...args) =>
  (await import("./sdk/stream-reply.ts")).streamReply(...args);

export const generatePicture: typeof pictures.generatePicture = async (...args) =>
  (await import("./sdk/generate-picture.ts")).generatePicture(...args);
