import { asSentEntry } from "../../../shared/lorebook/placed-lore.ts";
import { tokensIn } from "../../../shared/token-count.ts";
import { checkLorebook } from "../../use-cases/lore.ts";
import { resolveLorebookId } from "../../use-cases/lorebooks.ts";
import { type JsonFlag, printResult } from "../output.ts";
import { withStudio } from "../with-studio.ts";
import { section } from "./sections.ts";

export function printTest(typed: string, flags: JsonFlag & { text: string[]; lens?: string }): Promise<void> {
  return withStudio(async (studio) => {
    const id = await resolveLorebookId(studio, typed);
    const { fired, near, hints } = await checkLorebook(studio, {
      id,
      messages: flags.text,
      lens: flags.lens,
    });
    printResult(flags, fired.map(asSentEntry), () => {
      const tokens = tokensIn(fired.map(({ text }) => text).join("\n"));
      return [
        ...(fired.length ? section(`Fired, ${tokens} tokens (o200k_base)`, fired) : ["No entry fires."]),
        ...section("Nearly fired", near),
        ...section(
          "Hints",
          hints.map(({ title, message }) => ({ title, reason: message })),
        ),
      ].join("\n");
    });
  });
}
