import type { Handlers } from "../../../shared/ipc/index.ts";
import type { libraryCalls } from "../../../shared/ipc/library.ts";
import type { ShellContext } from "../context.ts";

export function libraryHandlers(_context: ShellContext): Handlers<typeof libraryCalls> {
  return {} as Handlers<typeof libraryCalls>;
}
