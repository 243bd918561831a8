import type { boardCalls } from "../../../shared/ipc/board.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { ShellContext } from "../context.ts";

export function boardHandlers(_context: ShellContext): Handlers<typeof boardCalls> {
  return {} as Handlers<typeof boardCalls>;
}
