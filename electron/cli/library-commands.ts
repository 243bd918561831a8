import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import type { PersonaSummary, Sort } from "../../shared/library/shelf.ts";
import { countOf, describeRestore, displayName } from "../../shared/library/wording.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { type JsonFlag, jsonOption, printNote, printResult, reportFailure, shortId } from "./output.ts";
import { withLibrary } from "./with-library.ts";

interface ListFlags extends JsonFlag {
  search?: string;
  tag?: string;
  folder?: string;
  trash?: boolean;
  sort: Sort;
}

function listed(persona: PersonaSummary): object {
  const { id, name, subtitle, tags, folder = null, favourite, source = null, createdAt, updatedAt } = persona;
  return { id, name, subtitle, tags, folder, favourite, source, createdAt, updatedAt };
}

function line({ id, name, folder, tags }: PersonaSummary): string {
  const parts = [shortId(id), displayName(name), folder && `[${folder}]`, ...tags.map((tag) => `#${tag}`)];
  return parts.filter(Boolean).join("  ").replaceAll("\n", " ");
}

function list(flags: ListFlags): Promise<void> {
  const { search, sort, tag, folder, trash } = flags;
  const isAnyOf = (names: (string | undefined)[], wanted: string | undefined): boolean =>
    wanted === undefined || names.some((name) => name?.toLowerCase() === wanted.trim().toLowerCase());
  return withLibrary(async (library) => {
    const found = await library.list({ search, sort, scope: { kind: trash ? "trash" : "all" } });
    const personas = found.filter(
      (persona) => isAnyOf(persona.tags, tag) && isAnyOf([persona.folder], folder),
    );
    printResult(flags, personas.map(listed), () => personas.map(line).join("\n"));
    const { damaged, total } = await library.overview();
    if (!personas.length && !flags.json) {
      printNote(
        total ? "No persona matches." : 'The library is empty. Add to it with "persona-studio import PATH".',
      );
    }
    for (const { file, reason } of damaged) printNote(`warning: ${file} is damaged. ${reason}`);
  });
}

async function backup(path: string, flags: JsonFlag & { force?: boolean }): Promise<void> {
  const file = resolve(path);
  if (existsSync(file) && !flags.force)
    throw new StudioError("exists", `${file} already exists. Pass --force to replace it.`);
  const { backUp } = await import("../library/backup.ts");
  await withLibrary(async (library) => {
    await backUp(library, file);
    const { total } = await library.overview();
    printResult(flags, { file, personas: total }, () => `Backed up ${countOf(total)} to ${file}`);
  });
}

async function restore(path: string, flags: JsonFlag): Promise<void> {
  const { restoreBackup } = await import("../library/restore.ts");
  const report = await withLibrary((library) => restoreBackup(library, resolve(path)));
  printResult(flags, report, describeRestore);
  for (const { file, reason } of report.damaged) reportFailure(reason, file);
}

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
    .action(list);
  program
    .command("backup")
    .description("save the whole library as one zip file")
    .argument("<file>", "where to save it")
    .option("--force", "replace a file that is there")
    .addOption(jsonOption())
    .action(backup);
  program
    .command("restore")
    .description("merge a backup into the library; text that it replaces goes to history")
    .argument("<file>", "a file made by backup")
    .addOption(jsonOption())
    .action(restore);
}
