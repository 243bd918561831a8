import { diffArrays } from "diff";
import { compact } from "es-toolkit";
import type { ExportOptions } from "../../../codecs/write/outgoing.ts";
import type { SendChange } from "../../../shared/reports/export-plan.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { findInstallUsers, planSend } from "../../use-cases/send.ts";
import { type JsonFlag, printResult, reportFailure, usageError } from "../output.ts";
import { resolveIds, withStudio } from "../with-studio.ts";
import { lossesByPersona } from "./deliver.ts";

interface SendFlags extends JsonFlag, ExportOptions {
  install: string;
  force?: boolean;
}

function partsOf({ before, after, hasNewPortrait, alsoChanged = [] }: SendChange): string[] {
  return compact([before !== after && "the text", hasNewPortrait && "the portrait", ...alsoChanged]);
}

/** The text there may be newer than ours, so an update shows the lines that it would replace. */
function changeLines(change: SendChange): string[] {
  const { action, name, key, before, after } = change;
  const changed = action === "update" ? diffArrays(before.split("\n"), after.split("\n")) : [];
  return [
    `${action.padEnd(7)}${name} (${key}): ${partsOf(change).join(", ") || "no change"}`,
    ...changed.flatMap(({ added, removed, value }) =>
      added || removed ? value.map((line) => `  ${added ? "+" : "-"} ${line}`) : [],
    ),
  ];
}

export async function sendCommand(typed: string[], flags: SendFlags): Promise<void> {
  const [folder = "", ...others] = await findInstallUsers(workbench(), { path: flags.install });
  if (others.length)
    throw usageError(`This install has several users. Give one of:\n${[folder, ...others].join("\n")}`);
  const { plan, apply } = await withStudio(async (studio) =>
    planSend(studio, { ids: await resolveIds(studio, typed), folder, options: flags }),
  );
  for (const { message } of plan.refused) reportFailure(message);
  const { changes, books, losses } = plan;
  const hasWork =
    books.length > 0 || changes.some((change) => change.action === "add" || partsOf(change).length);
  const backup = flags.force && hasWork ? await apply() : null;
  printResult(flags, { changes, books, losses, backup }, () =>
    [
      ...changes.flatMap(changeLines),
      ...books.map((name) => `add    the lorebook ${name}`),
      ...lossesByPersona(losses),
      backup
        ? `Done. What was replaced is in ${backup}`
        : `Nothing was changed.${hasWork ? " Add --force to make this change." : ""}`,
    ].join("\n"),
  );
}
