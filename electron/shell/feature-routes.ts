/** Every table of calls that the shelf can be shown without. */
import { assistCalls } from "../../shared/ipc/assist.ts";
import { boardCalls } from "../../shared/ipc/board.ts";
import { connectionCalls } from "../../shared/ipc/connections.ts";
import { draftCalls } from "../../shared/ipc/drafts.ts";
import { linkCalls } from "../../shared/ipc/links.ts";
import { lorebookCalls } from "../../shared/ipc/lorebooks.ts";
import { modelCalls } from "../../shared/ipc/models.ts";
import { portraitCalls } from "../../shared/ipc/portrait.ts";
import { safekeepingCalls } from "../../shared/ipc/safekeeping.ts";
import { transferCalls } from "../../shared/ipc/transfer.ts";
import { variantCalls } from "../../shared/ipc/variants.ts";
import { writingCalls } from "../../shared/ipc/writing.ts";
import type { ShellContext } from "./context.ts";
import { type Route, routesOf } from "./route-table.ts";

export function featureRoutes(context: Promise<ShellContext>): Map<string, Route> {
  return new Map([
    ...routesOf(safekeepingCalls, async () =>
      (await import("./handlers/safekeeping.ts")).safekeepingHandlers(await context),
    ),
    ...routesOf(draftCalls, async () => (await import("./handlers/drafts.ts")).draftHandlers(await context)),
    ...routesOf(portraitCalls, async () =>
      (await import("./handlers/portrait.ts")).portraitHandlers(await context),
    ),
    ...routesOf(transferCalls, async () =>
      (await import("./handlers/transfer.ts")).transferHandlers(await context),
    ),
    ...routesOf(lorebookCalls, async () =>
      (await import("./handlers/lorebooks.ts")).lorebookHandlers(await context),
    ),
    ...routesOf(linkCalls, async () => (await import("./handlers/links.ts")).linkHandlers(await context)),
    ...routesOf(connectionCalls, async () =>
      (await import("./handlers/connections.ts")).connectionHandlers(await context),
    ),
    ...routesOf(variantCalls, async () =>
      (await import("./handlers/variants.ts")).variantHandlers(await context),
    ),
    ...routesOf(writingCalls, async () =>
      (await import("./handlers/writing.ts")).writingHandlers(await context),
    ),
    ...routesOf(assistCalls, async () =>
      (await import("./handlers/assist.ts")).assistHandlers(await context),
    ),
    ...routesOf(boardCalls, async () => (await import("./handlers/board.ts")).boardHandlers(await context)),
    ...routesOf(modelCalls, async () => (await import("./handlers/models.ts")).modelHandlers(await context)),
  ]);
}
