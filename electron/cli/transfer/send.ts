import { diffArrays } from "diff";
import type { ExportOptions } from "../../../codecs/write/outgoing.ts";
import { conflictFields, conflictLabels } from "../../../shared/merge/conflict.ts";
import { changedParts, hasWork, type SendChange } from "../../../shared/reports/export-plan.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { findInstallUsers, planSend } from "../../use-cases/send.ts";
import { type JsonFlag, printResult, reportFailure, usageError } from "../output.ts";
import { type PreferFlag, SIDE_OF } from "../prefer.ts";
import { resolveIds, withStudio } from "../with-studio.ts";
import { lossesByPersona } from "./deliver.ts";

interface SendFlags extends JsonFlag, ExportOptions, PreferFlag {
  install: string;
  force?: boolean;
}

/** An update shows the lines that it would replace. */
function changeLines(change: SendChange): string[] {
  const { action, name, key, before, after } = change;
  const changed = action === "update" ? diffArrays(before.split("\n"), after.split("\n")) : [];
  return [
    `${action.padEnd(7)}${name} (${key}): ${changedParts(change).join(", ") || (change.isHeld ? "held back" : "no change")}`,
    ...changed.flatMap(({ added, removed, value }) =>
      added || removed ? value.map((line) => `  ${added ? "+" : "-"} ${line}`) : [],
    ),
  ];
}

export async function sendCommand(typed: string[], flags: SendFlags): Promise<void> {
  const [folder = "", ...others] = await findInstallUsers(workbench(), { path: flags.install });
  if (others.length)
    throw usageError(`This install has several users. Give one of:\n${[folder, ...others].join("\n")}`);
  const { plan, backup } = await withStudio(async (studio) => {
    const prefer = flags.prefer && SIDE_OF[flags.prefer];
    const { plan, apply } = await planSend(studio, {
      ids: await resolveIds(studio, typed),
      folder,
      options: flags,
      prefer,
    });
    const isSettling = plan.changes.some(({ conflicts, isHeld }) => conflicts.length && !isHeld);
    return { plan, backup: flags.force && (hasWork(plan) || isSettling) ? await apply() : null };
  });
  const { changes, books, updatedBooks, losses, refused } = plan;
  for (const { message } of refused) reportFailure(message);
  for (const { name, conflicts } of changes.filter(({ isHeld }) => isHeld)) {
    const labels = conflictLabels(conflicts).join(", ");
    reportFailure(`${name} is not sent: both sides changed ${labels}. Add --prefer studio or --prefer app.`);
  }
  const listed = changes.map((change) => ({ ...change, conflicts: conflictFields(change.conflicts) }));
  printResult(flags, { changes: listed, books, updatedBooks, losses, backup }, () =>
    [
      ...changes.flatMap(changeLines),
      ...books.map((name) => `add    the lorebook ${name}`),
      ...updatedBooks.map((name) => `update the lorebook ${name}`),
      ...lossesByPersona(losses),
      backup
        ? `Done. What was replaced is in ${backup}`
        : `Nothing was changed.${hasWork(plan) ? " Add --force to make this change." : ""}`,
    ].join("\n"),
  );
}
