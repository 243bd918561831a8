import { ORIGINAL } from "../../../codecs/registry.ts";
import { type Coverage, coverage } from "../../../codecs/write/coverage.ts";
import type { LossKind } from "../../../shared/lenses/fates.ts";
import { FIELD_PATHS } from "../../../shared/persona/body-fields.ts";
import { FRIEND_FILES } from "../../../shared/reports/friend-files.ts";
import { type JsonFlag, printResult } from "../output.ts";

const MARKS: Record<LossKind, string> = { kept: "+", folded: "t", moved: "m", changed: "~", dropped: "." };

function table({ targets, sources }: Coverage): string {
  const row = (head: string, cells: (string | number)[]): string =>
    head.padEnd(30) + cells.map((cell) => String(cell).padStart(3)).join("");
  return [
    "Reads",
    ...sources.map(({ id, label }) => `  ${id.padEnd(24)}${label}`),
    "\nWrites (--to)",
    ...targets.map(({ id, label }, index) => `${String(index + 1).padStart(4)}  ${id.padEnd(20)}${label}`),
    `      ${ORIGINAL.padEnd(20)}The source file, with the edits`,
    ...FRIEND_FILES.map(({ id, label }) => `      ${id.padEnd(20)}${label} ("export" only)`),
    "",
    row(
      "Field",
      targets.map((_, index) => index + 1),
    ),
    ...FIELD_PATHS.map((path) =>
      row(
        path,
        targets.map(({ fields }) => MARKS[fields[path] ?? "dropped"]),
      ),
    ),
    "\n+ kept   t folded into the text   m moved   ~ changed   . dropped",
  ].join("\n");
}

export async function formats(flags: JsonFlag): Promise<void> {
  printResult(flags, await coverage(new Date()), table);
}
