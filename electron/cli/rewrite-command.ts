import { type Command, InvalidArgumentError, Option } from "commander";
import { jsonOption } from "./output.ts";
import { variantOption } from "./variant-options.ts";
import type { RewriteFlags } from "./writing/rewrite.ts";

const TASKS_HELP = `
Tasks:
  draft, interview, board        a first draft: from --instruction, from --answer, from the image board
  rewrite, expand                to an --instruction, or without one
  shorten                        to a --budget, or by a third
  third-person, first-person     change who speaks
  translate                      into a --language
  sort                           move loose text into the sections
  from-character                 turn a character's text into a persona's
  variant                        a new variant, to an --instruction such as "the same, in space"
  lore                           propose lorebook entries
  critique                       find contradictions, and text that speaks for the other character

The model is the chat model: see "prompt --help".`;

function parseBudget(typed: string): number {
  if (/^\d{1,9}$/.test(typed) && Number(typed) > 0) return Number(typed);
  throw new InvalidArgumentError("A budget is a whole number above 0.");
}

export function addRewriteCommand(program: Command): void {
  program
    .command("rewrite")
    .description("have a model propose text for a persona; nothing is saved without --apply")
    .argument("<id>", "the persona's id, or the start of it")
    .requiredOption("--task <task>", "one of the tasks below")
    .option("--field <field>", "content, a section, tagline or blocks.LABEL (default: the whole persona)")
    .option("--passage <text>", "only these words of the field")
    .addOption(variantOption())
    .option("--instruction <text>", "what you want, in your own words")
    .option("--answer <text...>", "the answers to the interview's questions, in order")
    .option("--language <language>", "the language to translate into")
    .option("--budget <number>", "the most that the result may take", parseBudget)
    .addOption(
      new Option("--unit <unit>", "what the budget counts (default: tokens)").choices([
        "tokens",
        "characters",
      ]),
    )
    .option("--apply", "save the result; the old text goes to history")
    .option("--force", "with --apply, save even a result that looks like a refusal")
    .option("--as-variant <name>", "with --apply, save it as a new variant")
    .option(
      "--lorebook <book>",
      "with --apply, the lorebook for new entries (default: the first linked, or a new one)",
    )
    .addOption(jsonOption())
    .addHelpText("after", TASKS_HELP)
    .action(async (id: string, flags: RewriteFlags) =>
      (await import("./writing/rewrite.ts")).rewrite(id, flags),
    );
}
