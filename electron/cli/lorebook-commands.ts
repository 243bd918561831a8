import type { Command } from "commander";
import { addLorebookTest } from "./lore/test-command.ts";
import { jsonOption } from "./output.ts";
import { ID_HELP } from "./persona-commands.ts";
import { variantOption } from "./variant-options.ts";

const actions = (): Promise<typeof import("./lore/actions.ts")> => import("./lore/actions.ts");
const BOOK = "the lorebook's id, or the start of it";

export function addLorebookCommands(program: Command): void {
  const lorebooks = program.command("lorebooks").description("list, link, export and test lorebooks");

  lorebooks
    .command("list")
    .description("list the lorebooks in the library")
    .addOption(jsonOption())
    .action(async (flags) => (await actions()).list(flags));

  for (const [name, description] of [
    ["link", "link a lorebook to a persona"],
    ["unlink", "take a lorebook's link from a persona"],
  ] as const) {
    lorebooks
      .command(name)
      .description(description)
      .argument("<book>", BOOK)
      .argument("<id>", ID_HELP)
      .addOption(variantOption())
      .addOption(jsonOption())
      .action(async (book, id, flags) => (await actions()).setLinked(book, id, name === "link", flags));
  }

  lorebooks
    .command("export")
    .description("write a lorebook for an app")
    .argument("<book>", BOOK)
    .requiredOption("--to <app>", "sillytavern, lumiverse, marinara, or original")
    .requiredOption("--out <dir>", "the folder to write into")
    .option("--force", "replace a file that exists")
    .addOption(jsonOption())
    .action(async (book, flags) => (await import("./lore/export.ts")).exportCommand(book, flags));

  addLorebookTest(lorebooks);
}
