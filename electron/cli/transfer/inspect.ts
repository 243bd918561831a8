import { omit } from "es-toolkit";
import { FIELD_LABELS, FIELD_PATHS, getField, isFilled } from "../../../shared/persona/body-fields.ts";
import type { PersonaBody } from "../../../shared/persona/persona.ts";
import { inspectPaths } from "../../import/loose-personas.ts";
import { EXIT_FAILED, type JsonFlag, printResult } from "../output.ts";

const LONGEST_SHOWN = 70;

function fieldLines(body: PersonaBody): string[] {
  return FIELD_PATHS.filter((path) => path !== "name" && isFilled(getField(body, path))).map((path) => {
    const value = getField(body, path);
    const parts = typeof value === "object" ? Object.values(value).map((part) => part.hex ?? part) : [value];
    const text = [...parts.join(", ").replace(/\s+/g, " ")];
    return `    ${FIELD_LABELS[path].padEnd(17)}${text.slice(0, LONGEST_SHOWN).join("")}${text.length > LONGEST_SHOWN ? "…" : ""}`;
  });
}

export async function inspect(paths: string[], flags: JsonFlag & { asPersona?: boolean }): Promise<void> {
  const results = (await inspectPaths(paths, flags.asPersona ?? false)).map((result) => ({
    ...result,
    personas: result.personas.map(({ key, draft, portrait }) => ({
      key,
      body: omit(draft.body, ["media"]),
      portrait: portrait ? { mime: portrait.mime, width: portrait.width, height: portrait.height } : null,
      ...(draft.textMode && { textMode: draft.textMode }),
    })),
  }));
  if (results.some(({ error }) => error)) process.exitCode = EXIT_FAILED;
  printResult(flags, results, () =>
    results
      .flatMap(({ path, format, personas, warnings, error }) => [
        format ? `${path} (${format})` : path,
        ...personas.flatMap(({ key, body, portrait }) => [
          personas.length > 1 ? `  ${body.name} (key ${key})` : `  ${body.name}`,
          ...fieldLines(body),
          ...(portrait
            ? [`    ${"Portrait".padEnd(17)}${portrait.width} × ${portrait.height}, ${portrait.mime}`]
            : []),
        ]),
        ...warnings.map((warning) => `  warning: ${warning}`),
        ...(error ? [`  error: ${error}`] : []),
      ])
      .join("\n"),
  );
}
