import { hasCode, messageOf, StudioError } from "../../../shared/studio-error.ts";
import { listDuplicates, mergeTwo } from "../../use-cases/links.ts";
import { resolveId } from "../../use-cases/personas.ts";
import { type JsonFlag, printResult, shortId } from "../output.ts";
import { withStudio } from "../with-studio.ts";
import { show } from "./actions.ts";

const SIDES = { keep: "ours", other: "theirs", both: "both" } as const;

export async function duplicates(flags: JsonFlag): Promise<void> {
  const groups = (await withStudio((studio) => listDuplicates(studio))).map(({ reason, personas }) => ({
    reason,
    personas: personas.map(({ id, name }) => ({ id, name })),
  }));
  const linesOf = ({ reason, personas }: (typeof groups)[number]): string =>
    [reason.replace("-", " "), ...personas.map(({ id, name }) => `  ${shortId(id)}  ${name}`)].join("\n");
  printResult(flags, groups, () => groups.map(linesOf).join("\n") || "No personas look like duplicates.");
}

export async function merge(
  keep: string,
  other: string,
  flags: JsonFlag & { prefer?: keyof typeof SIDES },
): Promise<void> {
  await withStudio(async (studio) => {
    const pair = { keep: await resolveId(studio, keep), other: await resolveId(studio, other) };
    await mergeTwo(studio, { ...pair, sides: {}, prefer: flags.prefer && SIDES[flags.prefer] }).catch(
      (error: unknown) => {
        if (!hasCode(error, "changed")) throw error;
        throw new StudioError("changed", `${messageOf(error)} Add --prefer keep, other or both.`);
      },
    );
  });
  await show(keep, flags);
}
