import { type Command, Option } from "commander";
import type { Sort } from "../../shared/library/shelf.ts";
import { jsonOption } from "./output.ts";

export function addLibraryCommands(program: Command): void {
  const sorts: Sort[] = ["name", "edited", "added"];
  program
    .command("list")
    .description("list the personas in the library")
    .option("--search <text>", "only those whose text holds every word")
    .option("--tag <name>", "only those with this tag")
    .option("--folder <name>", "only those in this folder")
    .option("--trash", "list the trash instead")
    .addOption(new Option("--sort <order>", "the order").choices(sorts).default("name"))
    .addOption(jsonOption())
    .action(async (flags) => (await import("./library/list.ts")).list(flags));
  program
    .command("backup")
    .description("save the whole library as one zip file")
    .argument("<file>", "where to save it")
    .option("--force", "replace a file that is there")
    .addOption(jsonOption())
    .action(async (file, flags) => (await import("./library/backup.ts")).backup(file, flags));
  program
    .command("restore")
    .description("merge a backup into the library; text that it replaces goes to history")
    .argument("<file>", "a file made by backup")
    .addOption(jsonOption())
    .action(async (file, flags) => (await import("./library/backup.ts")).restore(file, flags));
  program
    .command("daily-backup")
    .description("make today's backup if it is due; the window does so by itself once a folder is chosen")
    .option("--folder <dir>", "choose the folder, which turns daily backups on")
    .addOption(new Option("--off", "turn daily backups off").conflicts("folder"))
    .addOption(jsonOption())
    .action(async (flags) => (await import("./library/upkeep.ts")).dailyBackup(flags));
  program
    .command("check")
    .description("read every file of the library, and name those that are damaged or missing")
    .addOption(jsonOption())
    .action(async (flags) => (await import("./library/upkeep.ts")).check(flags));
}
