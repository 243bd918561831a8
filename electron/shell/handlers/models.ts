import type { Handlers } from "../../../shared/ipc/index.ts";
import type { modelCalls } from "../../../shared/ipc/models.ts";
import type { ShellContext } from "../context.ts";

export function modelHandlers(_context: ShellContext): Handlers<typeof modelCalls> {
  return {} as Handlers<typeof modelCalls>;
}
