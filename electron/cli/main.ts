#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { description, version } from "../../package.json";
import { addConnectionCommands } from "./connection-commands.ts";
import { addImagesCommands } from "./images-commands.ts";
import { addLibraryCommands } from "./library-commands.ts";
import { addLorebookCommands } from "./lorebook-commands.ts";
import { addModelsCommands } from "./models-commands.ts";
import { addOpenCommand, withImpliedOpen } from "./open-command.ts";
import { EXIT_USAGE, reportFailure } from "./output.ts";
import { addPersonaCommands } from "./persona-commands.ts";
import { addRewriteCommand } from "./rewrite-command.ts";
import { addTransferCommands } from "./transfer-commands.ts";
import { addVariantCommands } from "./variant-commands.ts";
import { expandPathsOnWindows } from "./windows-paths.ts";
import { addWritingCommands } from "./writing-commands.ts";

const program = new Command("persona-studio")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

addOpenCommand(program);
addPersonaCommands(program);
addVariantCommands(program);
addWritingCommands(program);
addRewriteCommand(program);
addTransferCommands(program);
addConnectionCommands(program);
addLibraryCommands(program);
addImagesCommands(program);
addModelsCommands(program);
addLorebookCommands(program);
expandPathsOnWindows(program);

// A reader such as `head` may leave early. The work still has to be finished.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") reportFailure(error);
});

program
  .parseAsync(withImpliedOpen(program, process.argv.slice(2)), { from: "user" })
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    else reportFailure(error);
  });
