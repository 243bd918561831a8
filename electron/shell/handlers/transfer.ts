import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import { keptForSource, previewDraft } from "../../use-cases/export.ts";
import type { ShellContext } from "../context.ts";
import { exportHandlers } from "./export.ts";
import { importHandlers } from "./import.ts";
import { served } from "./served.ts";
import { sillyTavernHandlers } from "./sillytavern.ts";

export function transferHandlers(context: ShellContext): Handlers<typeof transferCalls> {
  return {
    ...importHandlers(context),
    ...exportHandlers(context),
    ...sillyTavernHandlers(context),
    ...served(context, {
      "preview.build": previewDraft,
      "source.kept": keptForSource,
    }),
  };
}
