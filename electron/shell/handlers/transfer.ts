import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import type { ShellContext } from "../context.ts";

export function transferHandlers(_context: ShellContext): Handlers<typeof transferCalls> {
  return {} as Handlers<typeof transferCalls>;
}
