import { z } from "zod";
import { BOARD_ROLES, type Board, type CacheUsage, SHEET } from "../board/board.ts";
import type { BoardChoices } from "../board/choices.ts";
import { type MediaAsset, personaId } from "../persona/persona.ts";
import { boardChoices } from "../persona/record.ts";
import { call, type Grant, grantToken } from "./declare.ts";

/** By key, the files that lost or got a slot without being named. */
export interface SlotChanges {
  pushedOff: string[];
  movedUp: string[];
}

/** Undo is the step from `after` to `before`. */
export interface Rearranged extends SlotChanges {
  /** The keys that the named files have now. */
  files: string[];
  before: BoardChoices;
  after: BoardChoices;
}

export interface Additions extends Rearranged {
  /** Those of `files` that got no slot. */
  waiting: string[];
  /** Folders within an added folder, which were not opened. */
  passedOver: string[];
  refused: { name: string; reason: string }[];
}

export interface BoardSetup {
  cache: CacheUsage;
  /** Null while the bundled ffmpeg is in use. */
  ffmpegDir: string | null;
}

const persona = z.object({ id: personaId });
const role = z.enum(BOARD_ROLES);
/** A loaded file on the persona's board, by its key or else its name. */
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

const files = z.array(z.string()).min(1).describe("Each one's `key`, or a name that no other file has");
export const boardChange = z.discriminatedUnion("action", [
  z.object({
    action: z.literal("use"),
    files,
    role: role.optional(),
    position: z.int().min(1).optional().describe("Among the files of its role, from 1"),
  }),
  z.object({ action: z.enum(["choose", "leave-out", "remove", "restore"]), files }),
  z.object({ action: z.enum(["earlier", "later"]), files: files.max(1) }),
  z.object({ action: z.literal("reset") }),
]);
export type BoardChange = z.infer<typeof boardChange>;

/** Calls that open a dialog return null when the user cancels it. */
export const boardCalls = {
  /** The finished snapshot, or null for a persona with no folder. */
  "board.load": call(persona.extend({ refresh: z.boolean() })).returns<Board | null>(),
  "board.change": call(persona.extend({ change: boardChange })).returns<Rearranged>(),
  /** For undo and redo. */
  "board.step": call(persona.extend({ from: boardChoices, to: boardChoices })).returns<void>(),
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
  "board.progress": { id: string; board: Board };
}
