import { z } from "zod";
import { BOARD_ROLES, type Board, type CacheUsage, SHEET } from "../board/board.ts";
import { type MediaAsset, personaId } from "../persona/persona.ts";
import { call, type Grant, grantToken } from "./declare.ts";

export interface Additions {
  added: string[];
  refused: { name: string; reason: string }[];
}

export interface BoardSetup {
  cache: CacheUsage;
  /** Null while the bundled ffmpeg is in use. */
  ffmpegDir: string | null;
}

const persona = z.object({ id: personaId });
const role = z.enum(BOARD_ROLES);
/** A loaded file on the persona's board. */
const file = persona.extend({ role, name: z.string() });
/** `tile` picks a frame of a clip. */
const picture = file.extend({
  tile: z
    .int()
    .min(0)
    .max(SHEET.tiles - 1)
    .default(0),
});
export type BoardPicture = z.input<typeof picture>;

/** Calls that open a dialog return null when the user cancels it. */
export const boardCalls = {
  /** The finished snapshot, or null for a persona with no folder. */
  "board.load": call(persona.extend({ refresh: z.boolean() })).returns<Board | null>(),
  "board.cancel": call(persona).returns<void>(),
  /** Asks for the folder, unless one was dropped. These two return the folder as it was, for Undo. */
  "board.setFolder": call(persona.extend({ token: grantToken.optional() })).returns<Grant | null>(),
  "board.clearFolder": call(persona).returns<Grant | null>(),
  /** Shows the folder in the file manager. */
  "board.reveal": call(persona).returns<void>(),
  /** Asks for the files, unless some were dropped. */
  "board.add": call(persona.extend({ role, tokens: z.array(grantToken).optional() })).returns<Additions>(),
  /** At source resolution. */
  "board.original": call(picture).returns<Uint8Array>(),
  /** Stores the original in the library. */
  "board.asPortrait": call(picture).returns<MediaAsset>(),
  /** What a model gets, in the one format that the clipboard takes. */
  "board.asPng": call(file).returns<Uint8Array>(),
  /** These two return the name of what they wrote. */
  "board.saveImage": call(file).returns<string | null>(),
  "board.export": call(persona.extend({ as: z.enum(["folder", "png"]) })).returns<string | null>(),
  "board.setup": call().returns<BoardSetup>(),
  "board.emptyCache": call().returns<void>(),
  /** `own` asks for the folder. */
  "board.useFfmpeg": call(z.object({ which: z.enum(["bundled", "own"]) })).returns<void>(),
};

export interface BoardEvents {
  /** A board as far as it is built. The last one has no pending file. */
  "board.progress": Board;
}
