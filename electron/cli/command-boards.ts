import { constants } from "node:os";
import { Boards } from "../board/boards.ts";
import { localImaging } from "../imaging/imaging.ts";

/** The board service for the length of one command. */
export function commandBoards(home: string): Boards {
  // Death by a signal would skip the exit hook that stops ffmpeg.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  return new Boards({ home, imaging: localImaging });
}
