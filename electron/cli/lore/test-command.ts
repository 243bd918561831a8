import { type Command, Option } from "commander";
import { LENSES } from "../../../shared/lenses/platform-fields.ts";
import { chatOption } from "../chat-option.ts";
import { jsonOption } from "../output.ts";

export function addLorebookTest(lorebooks: Command): void {
  lorebooks
    .command("test")
    .description("show which entries a message fires and why, and which nearly did")
    .argument("<book>", "the lorebook's id, or the start of it")
    .addOption(chatOption("--text").makeOptionMandatory())
    .addOption(
      new Option("--lens <lens>", "scan as this app does (default: as SillyTavern)").choices(
        LENSES.map(({ id }) => id),
      ),
    )
    .addOption(jsonOption())
    .action(async (book, flags) => (await import("./test-lorebook.ts")).printTest(book, flags));
}
