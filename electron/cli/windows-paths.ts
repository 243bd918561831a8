/** What a Unix shell does to a path before a program sees it, and cmd.exe and PowerShell do not. */
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Command } from "commander";
import { attempt, escapeRegExp } from "es-toolkit";

/** No name on Windows has `*`, `?` or `"`. A pattern that fits nothing stays, for the command to report. */
function expand(typed: string): string[] {
  // `"C:\My cards\"`, as Tab completes a folder, arrives with its closing quote.
  const path = typed.replace(/"$/, "");
  if (!/[*?]/.test(basename(path))) return [path];
  const source = escapeRegExp(basename(path)).replaceAll("\\*", ".*").replaceAll("\\?", ".");
  const pattern = new RegExp(`^${source}$`, "iu");
  const [, names] = attempt(() => readdirSync(dirname(path)));
  const found = names?.filter((name) => pattern.test(name)).sort() ?? [];
  return found.length > 0 ? found.map((name) => join(dirname(path), name)) : [path];
}

/** For every command that takes `<path...>` or `<paths...>`. */
export function expandPathsOnWindows(program: Command): void {
  if (process.platform !== "win32") return;
  program.hook("preAction", (_program, { registeredArguments, processedArgs }) => {
    const index = registeredArguments.findIndex((each) => each.variadic && /^paths?$/.test(each.name()));
    if (index >= 0) processedArgs[index] = processedArgs[index].flatMap(expand);
  });
}
