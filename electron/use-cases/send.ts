import { z } from "zod";
import { sides } from "../../shared/merge/conflict.ts";
import { personaId } from "../../shared/persona/persona.ts";
import { exportOptions } from "../../shared/reports/export-plan.ts";
import { findUserFolders } from "../sync/apps/sillytavern/install.ts";
import { planSending } from "../sync/apps/sillytavern/send.ts";
import { Connections } from "../sync/connections.ts";
import { defineUseCase, type Workbench } from "./use-case.ts";

/** The data folder of each user of a SillyTavern install. */
export const findInstallUsers = defineUseCase(z.object({ path: z.string() }), (_: Workbench, { path }) =>
  findUserFolders(path),
);

/** The folder of a connected SillyTavern, so that nobody is asked for it twice. */
export async function connectedInstall({ home }: Workbench): Promise<string | undefined> {
  return (await new Connections(home).list()).find(({ app }) => app === "sillytavern")?.place;
}

/** Changes nothing. The result's `apply` makes the change that its `plan` shows. */
export const planSend = defineUseCase(
  z.object({
    ids: z.array(personaId),
    folder: z.string(),
    options: exportOptions,
    /** By persona id, or by key in the install, which tells variants apart. `prefer` stands for every conflict that has none. */
    sides: z.record(z.string(), sides).optional(),
    prefer: z.enum(["ours", "theirs"]).optional(),
  }),
  (studio, { ids, folder, options, sides, prefer }) =>
    planSending(studio, ids, folder, {
      ...options,
      sideOf: (id, conflict, key) => (sides?.[key] ?? sides?.[id])?.[conflict.id] ?? prefer,
    }),
);
