import { groupBy } from "es-toolkit";
import { ORIGINAL, TARGET_IDS, targetFor, unknownTarget } from "../../../codecs/registry.ts";
import type { ExportOptions } from "../../../codecs/write/outgoing.ts";
import { type Loss, sentenceOf } from "../../../shared/lenses/losses.ts";
import { withVariantName } from "../../../shared/library/wording.ts";
import { FRIEND_FILES } from "../../../shared/reports/friend-files.ts";
import { saveFiles } from "../../files/save-files.ts";
import type { Exported } from "../../use-cases/export.ts";
import { type JsonFlag, printNote, printResult, reportFailure, usageError } from "../output.ts";

export interface ExportFlags extends JsonFlag, ExportOptions {
  to: string;
  out: string;
  force?: boolean;
}

export function checkTarget({ to }: ExportFlags): void {
  if (FRIEND_FILES.some(({ id }) => id === to))
    throw usageError(`Only "export" writes ${to}. Import the persona first.`);
  if (!TARGET_IDS.includes(to)) throw usageError(unknownTarget(to).message);
}

export function lossesByPersona(losses: Loss[]): string[] {
  return Object.entries(
    groupBy(losses, ({ persona, variant }) => `${withVariantName(persona, variant)}:`),
  ).flatMap(([heading, own]) => [
    heading,
    ...own.map((loss) => `  ${loss.kind.padEnd(9)}${sentenceOf(loss)}`),
  ]);
}

/** Saves an export and prints what came of it. */
export async function deliver(
  { files, losses, refused, cautions, steps: given }: Exported & { steps?: string[] },
  flags: ExportFlags,
  onSaved?: (pathOf: Map<string, string>) => Promise<void>,
): Promise<void> {
  const { paths, pathOf, failures } = await saveFiles(flags.out, files, flags.force ? "replace" : "refuse");
  await onSaved?.(pathOf);
  for (const failure of [...refused.map(({ message }) => message), ...failures]) reportFailure(failure);
  for (const caution of cautions) printNote(`note: ${caution}`);
  const steps = flags.to === ORIGINAL ? [] : (given ?? targetFor(flags.to).steps);
  const result = {
    files: paths,
    losses: losses.map(({ persona, variant, field, kind, message }) => ({
      persona,
      variant,
      field,
      kind,
      message,
    })),
  };
  printResult(flags, result, () =>
    paths.length
      ? [
          ...lossesByPersona(losses),
          ...paths.map((path) => `Wrote ${path}`),
          ...steps.map((step, index) => `${index + 1}. ${step}`),
        ].join("\n")
      : "",
  );
}
