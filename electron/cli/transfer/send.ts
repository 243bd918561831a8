import { compact } from "es-toolkit";
import type { ExportOptions } from "../../../codecs/outgoing.ts";
import { localImaging } from "../../imaging/imaging.ts";
import { planSending } from "../../transfer/send-to-sillytavern.ts";
import { findUserFolders } from "../../transfer/sillytavern-install.ts";
import { type JsonFlag, printResult, reportFailure, usageError } from "../output.ts";
import { withLibrary } from "../with-library.ts";
import { lossLines } from "./deliver.ts";
import { resolveIds } from "./export.ts";

interface SendFlags extends JsonFlag, ExportOptions {
  install: string;
  force?: boolean;
}

export async function sendCommand(typed: string[], flags: SendFlags): Promise<void> {
  const [folder = "", ...others] = await findUserFolders(flags.install);
  if (others.length)
    throw usageError(`This install has several users. Give one of:\n${[folder, ...others].join("\n")}`);
  const { plan, apply } = await withLibrary(async (library) =>
    planSending({ library, imaging: localImaging }, await resolveIds(library, typed), folder, flags),
  );
  for (const { message } of plan.refused) reportFailure(message);
  const backup = flags.force && plan.changes.length > 0 ? await apply() : null;
  const { changes, books, losses } = plan;
  printResult(flags, { changes, books, losses, backup }, () =>
    [
      ...changes.map(({ action, name, key, before, after, hasNewPortrait, alsoChanged = [] }) => {
        const parts = compact([
          before !== after && "the text",
          hasNewPortrait && "the portrait",
          ...alsoChanged,
        ]);
        return `${action.padEnd(7)}${name} (${key}): ${parts.join(", ") || "no change"}`;
      }),
      ...books.map((name) => `add    the lorebook ${name}`),
      ...lossLines(losses),
      backup
        ? `Done. What was replaced is in ${backup}`
        : `Nothing was changed.${changes.length > 0 ? " Add --force to make this change." : ""}`,
    ].join("\n"),
  );
}
