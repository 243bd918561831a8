import { type Command, Option } from "commander";
import { jsonOption } from "./output.ts";
import { variantOption } from "./variant-options.ts";

export const ID_HELP = "the persona's id, or the start of it";
const FIELD_HELP = "such as content=TEXT or sections.quirks=TEXT; empty text clears a field";

export function addPersonaCommands(program: Command): void {
  const actions = (): Promise<typeof import("./personas/actions.ts")> => import("./personas/actions.ts");

  program
    .command("new")
    .description("add a persona to the library")
    .argument("<name>")
    .argument("[field=text...]", FIELD_HELP)
    .addOption(jsonOption())
    .action(async (name, fields, flags) => (await actions()).create(name, fields, flags));

  program
    .command("set")
    .description("change fields of a persona; the old text goes to its history")
    .argument("<id>", ID_HELP)
    .argument("<field=text...>", FIELD_HELP)
    .addOption(variantOption())
    .addOption(jsonOption())
    .action(async (id, fields, flags) => (await actions()).set(id, fields, flags));

  program
    .command("show")
    .description("show a persona's fields, and the text that an app gets")
    .argument("<id>", ID_HELP)
    .addOption(variantOption())
    .addOption(jsonOption())
    .action(async (id, flags) => (await actions()).show(id, flags));

  program
    .command("duplicates")
    .description("list personas that are likely to be copies of each other")
    .addOption(jsonOption())
    .action(async (flags) => (await import("./personas/merge.ts")).duplicates(flags));

  program
    .command("merge")
    .description("merge one persona into another, links included; it then goes to the trash")
    .argument("<keep>", ID_HELP)
    .argument("<other>", ID_HELP)
    .addOption(
      new Option("--prefer <side>", "whose words to take where the two differ").choices([
        "keep",
        "other",
        "both",
      ]),
    )
    .addOption(jsonOption())
    .action(async (keep, other, flags) => (await import("./personas/merge.ts")).merge(keep, other, flags));
}
