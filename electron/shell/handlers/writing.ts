import { clipboard } from "electron";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { writingCalls } from "../../../shared/ipc/writing.ts";
import { copyForSite, deleteSite, lastCopies, listSites, saveSite } from "../../use-cases/paste.ts";
import { deleteTemplate, listTemplates, saveTemplate } from "../../use-cases/templates.ts";
import { findText, replaceText, replayChanges } from "../../use-cases/writing.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

export function writingHandlers(context: ShellContext): Handlers<typeof writingCalls> {
  return {
    ...served(context, {
      "text.find": findText,
      "text.replace": replaceText,
      "text.change": replayChanges,
      "templates.list": listTemplates,
      "templates.save": saveTemplate,
      "templates.delete": deleteTemplate,
      "sites.list": listSites,
      "sites.save": saveSite,
      "sites.delete": deleteSite,
      "paste.copies": lastCopies,
    }),
    "paste.copy": async (input) => clipboard.writeText(await copyForSite(context, input)),
  };
}
