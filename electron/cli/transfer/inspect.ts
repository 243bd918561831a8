import { omit } from "es-toolkit";
import { inspectFiles } from "../../use-cases/loose-files.ts";
import { workbench } from "../../use-cases/open-studio.ts";
import { fieldLines } from "../field-lines.ts";
import { EXIT_FAILED, type JsonFlag, printResult } from "../output.ts";
import type { ReadingFlags } from "./choose.ts";
import { withFlagAdvice } from "./flag-advice.ts";

export async function inspect(paths: string[], flags: JsonFlag & ReadingFlags): Promise<void> {
  const results = (await inspectFiles(workbench(), { paths, ...flags })).map((result) => ({
    ...result,
    error: result.error && withFlagAdvice(result.error, "read"),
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
