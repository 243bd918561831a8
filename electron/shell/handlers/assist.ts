import type { assistCalls } from "../../../shared/ipc/assist.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import { proposeWriting } from "../../use-cases/assist.ts";
import type { ShellContext } from "../context.ts";
import { stoppable } from "./jobs.ts";

export function assistHandlers(context: ShellContext): Handlers<typeof assistCalls> {
  return {
    "assist.propose": (input) => stoppable(input.job, (signal) => proposeWriting(context, input, signal)),
  };
}
