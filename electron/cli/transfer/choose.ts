import { looseName } from "../../../codecs/common/file-names.ts";
import type { FoundPersona } from "../../../codecs/read/found.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { inspectFiles } from "../../use-cases/loose-files.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { printNote, reportFailure } from "../output.ts";
import { withFlagAdvice } from "./flag-advice.ts";

const MOST_LISTED = 20;

export interface ReadingFlags {
  asPersona?: boolean;
  textFiles?: boolean;
}

/** Every persona in these paths. A file that fails is reported, and the others are still read. */
export async function personasIn(
  paths: string[],
  { asPersona, textFiles }: ReadingFlags,
): Promise<FoundPersona[]> {
  const results = await inspectFiles(workbench(), { paths, asPersona, textFiles });
  for (const { path, warnings, error } of results) {
    for (const warning of warnings) printNote(`warning: ${path}: ${warning}`);
    if (error) reportFailure(withFlagAdvice(error, "read"), path);
  }
  return results.flatMap(({ personas }) => personas);
}

/** A key is exact. A name may be typed in any case, but must fit only one. */
export function choosePersona(personas: FoundPersona[], wanted: string): FoundPersona {
  const tests = [
    ({ key }: FoundPersona): boolean => key === wanted,
    ({ draft }: FoundPersona): boolean => draft.body.name === wanted,
    ({ draft }: FoundPersona): boolean => looseName(draft.body.name.trim()) === looseName(wanted.trim()),
  ];
  const matches = tests.map((test) => personas.filter(test)).find((found) => found.length) ?? [];
  if (matches.length === 1) return matches[0] as FoundPersona;
  const list = (matches.length ? matches : personas)
    .slice(0, MOST_LISTED)
    .map(({ key, draft, source }) => `\n  ${draft.body.name} (key ${key}, in ${source.name})`);
  const cause = matches.length
    ? `${matches.length} personas fit “${wanted}”. Give a key, or one file:`
    : `There is no persona “${wanted}”. There are:`;
  throw new StudioError("not-found", cause + list.join(""));
}
