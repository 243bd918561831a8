import type { Handlers } from "../../../shared/ipc/index.ts";
import type { portraitCalls } from "../../../shared/ipc/portrait.ts";
import type { ShellContext } from "../context.ts";

export function portraitHandlers(_context: ShellContext): Handlers<typeof portraitCalls> {
  return {} as Handlers<typeof portraitCalls>;
}
