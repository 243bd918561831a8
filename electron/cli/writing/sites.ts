import type { Site } from "../../../shared/lenses/site.ts";
import { countOf } from "../../../shared/library/wording.ts";
import { copyForSite, deleteSite, listSites, measurePaste, setSite } from "../../use-cases/paste.ts";
import { resolveId } from "../../use-cases/personas.ts";
import { type JsonFlag, printNote, printResult } from "../output.ts";
import { withStudio } from "../with-studio.ts";

const STATES = {
  "never-copied": "Not copied yet.",
  "up-to-date": "The last copy is up to date.",
  behind: "The last copy is behind.",
};

const siteLine = ({ name, budget, unit, layout, macros }: Site): string =>
  `${name}: ${budget ? `${budget} ${unit}` : "no limit"}, ${layout}, macros ${macros.replace("-", " ")}`;

export function list(flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) =>
    printResult(flags, await listSites(studio, undefined), (sites) => sites.map(siteLine).join("\n")),
  );
}

export function set(typed: string, { json, ...changes }: JsonFlag & Partial<Site>): Promise<void> {
  return withStudio(async (studio) => {
    printResult({ json }, await setSite(studio, { typed, changes }), siteLine);
  });
}

export function remove(name: string, flags: JsonFlag): Promise<void> {
  return withStudio(async (studio) => {
    await deleteSite(studio, { name });
    printResult(flags, { name }, () => `Deleted the site “${name}”.`);
  });
}

export function print(
  typed: string,
  flags: JsonFlag & { site: string; variant?: string; copied?: boolean },
): Promise<void> {
  return withStudio(async (studio) => {
    const asked = { id: await resolveId(studio, typed), site: flags.site, variant: flags.variant };
    if (flags.copied) await copyForSite(studio, asked);
    const report = await measurePaste(studio, asked);
    const { characters, tokens, over, budget, unit, state } = report;
    printResult(flags, report, ({ text }) => text);
    if (!flags.json)
      printNote(`\n${countOf(characters, "character")}, ${countOf(tokens, "token")}. ${STATES[state]}`);
    if (over) printNote(`warning: The text is ${over} over the budget of ${budget} ${unit}.`);
  });
}
