import { z } from "zod";
import { personaId } from "../../shared/persona/persona.ts";
import { exportOptions } from "../../shared/reports/export-plan.ts";
import { findUserFolders } from "../sync/apps/sillytavern/install.ts";
import { planSending } from "../sync/apps/sillytavern/send.ts";
import { defineUseCase, type Workbench } from "./use-case.ts";

/** The data folder of each user of a SillyTavern install. */
export const findInstallUsers = defineUseCase(z.object({ path: z.string() }), (_: Workbench, { path }) =>
  findUserFolders(path),
);

/** Changes nothing. The result's `apply` makes the change that its `plan` shows. */
export const planSend = defineUseCase(
  z.object({ ids: z.array(personaId), folder: z.string(), options: exportOptions }),
  (studio, { ids, folder, options }) => planSending(studio, ids, folder, options),
);
