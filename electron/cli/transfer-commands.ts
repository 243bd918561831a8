import { type Command, Option } from "commander";
import { LENSES } from "../../shared/lenses/platform-fields.ts";
import { chatOption } from "./chat-option.ts";
import { jsonOption } from "./output.ts";
import { preferOption } from "./prefer.ts";
import { allVariantsOption, variantOption, withDetailsOption } from "./variant-options.ts";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const asPersonaOption = (): Option =>
  new Option("--as-persona", "read character cards as personas, swapping {{char}} and {{user}}");
const textFilesOption = (): Option =>
  new Option("--text-files", "take a plain folder's text files and sheets for personas");
const appendExtrasOption = (): Option =>
  new Option("--append-extras", "add prompt text that would stay behind (add-ons, scenario) to the text");

function withExportOptions(command: Command): Command {
  return command
    .requiredOption("--to <target>", 'what to write; "formats" lists the targets')
    .requiredOption("--out <dir>", "the folder to write into")
    .addOption(appendExtrasOption())
    .option(
      "--spell-out-pronouns",
      "write words for pronoun macros that need an extension or would be sent as typed",
    )
    .addOption(variantOption())
    .addOption(allVariantsOption())
    .addOption(withDetailsOption())
    .option("--with-lorebooks", "take the linked lorebooks along, as the bundle and the archive do anyway")
    .option("--no-with-lorebooks", "leave their entries out")
    .option("--force", "replace files that exist")
    .addOption(jsonOption());
}

export function addTransferCommands(program: Command): void {
  program
    .command("inspect")
    .description("show the personas in files, folders and zips")
    .argument("<path...>")
    .addOption(asPersonaOption())
    .addOption(textFilesOption())
    .addOption(jsonOption())
    .action(async (paths, flags) => (await import("./transfer/inspect.ts")).inspect(paths, flags));

  withExportOptions(program.command("convert"))
    .description("write the personas in files for another app, without the library")
    .argument("<path...>")
    .option("--persona <name-or-key>", 'only this persona; with "original", the one to edit')
    .option("--set <field=text>", "change a field, such as sections.quirks; may be repeated", collect)
    .option("--portrait <file>", "use this picture as the portrait")
    .addOption(asPersonaOption())
    .addOption(textFilesOption())
    .action(async (paths, flags) => (await import("./transfer/convert.ts")).convert(paths, flags));

  program
    .command("preview")
    .description("show what an app sends to the model")
    .argument("<path>")
    .addOption(
      new Option("--lens <lens>", "the app").choices(LENSES.map(({ id }) => id)).makeOptionMandatory(),
    )
    .option("--persona <name-or-key>", "which persona of the file (default: its default one, else the first)")
    .addOption(variantOption())
    .addOption(withDetailsOption())
    .addOption(chatOption())
    .option("--style <style>", "Marinara: xml, markdown or none. SillyTavern: chat or text")
    .addOption(
      new Option("--macros <form>", "as typed or filled in (default: as the app builds the block)").choices([
        "raw",
        "expanded",
      ]),
    )
    .addOption(asPersonaOption())
    .addOption(textFilesOption())
    .addOption(jsonOption())
    .action(async (path, flags) => (await import("./transfer/preview.ts")).preview(path, flags));

  program
    .command("formats")
    .description("list what can be read and written, and which fields each target carries")
    .addOption(jsonOption())
    .action(async (flags) => (await import("./transfer/formats.ts")).formats(flags));

  program
    .command("import")
    .description("add files, folders and zips to the library")
    .argument("<path...>")
    .addOption(asPersonaOption())
    .addOption(textFilesOption())
    .addOption(
      new Option(
        "--update",
        "merge a changed copy into its persona; in a conflict the file wins, and ours goes to history",
      ).conflicts("keepBoth"),
    )
    .option("--keep-both", "add a different copy of a persona beside it")
    .addOption(jsonOption())
    .action(async (paths, flags) => (await import("./transfer/import.ts")).importCommand(paths, flags));

  withExportOptions(program.command("export"))
    .description("write personas of the library for an app")
    .argument("<id...>", 'ids, or their first letters, from "list"')
    .action(async (ids, flags) => (await import("./transfer/export.ts")).exportCommand(ids, flags));

  program
    .command("send-to-sillytavern")
    .description("add or update personas in a stopped SillyTavern install")
    .argument("<id...>")
    .requiredOption("--install <dir>", "the install, or one user's data folder")
    .addOption(appendExtrasOption())
    .option("--spell-out-pronouns", "replace pronoun macros with the words")
    .addOption(variantOption())
    .addOption(allVariantsOption())
    .addOption(withDetailsOption())
    .addOption(preferOption())
    .option("--force", "make the change; without it, the change is only shown")
    .addOption(jsonOption())
    .action(async (ids, flags) => (await import("./transfer/send.ts")).sendCommand(ids, flags));
}
