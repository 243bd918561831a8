/** Personas read straight from files, for the commands that never touch the library. */

import { randomUUID } from "node:crypto";
import { memoize } from "es-toolkit";
import { exportableFile } from "../../codecs/lorebook/export.ts";
import type { FoundLorebook, FoundPersona } from "../../codecs/read/found.ts";
import { readPersonaFile } from "../../codecs/read/read.ts";
import type { Exportable, ExportContext } from "../../codecs/write/outgoing.ts";
import { CHARACTER_REFUSAL } from "../../shared/reports/import-report.ts";
import { pathOf, scanPaths } from "./scan-paths.ts";

export interface Inspected {
  path: string;
  format: string | null;
  personas: FoundPersona[];
  warnings: string[];
  error: string | null;
}

/** One result for each file on disk: what a zip holds is reported with the zip. */
export async function inspectPaths(
  paths: string[],
  asPersona: boolean,
  textFiles = false,
): Promise<Inspected[]> {
  const results: Inspected[] = [];
  for await (const scanned of scanPaths(paths, textFiles)) {
    const { trail, archiveDepth = trail.length, format, warnings, lorebook } = scanned;
    if (scanned.isBystander || (lorebook && trail.length > 1)) continue;
    const path = pathOf(trail.slice(0, archiveDepth));
    const inner = trail.length > archiveDepth ? `${trail.slice(archiveDepth).join("/")}: ` : "";
    const isRefused = !asPersona && scanned.personas.some(({ isCharacter }) => isCharacter);
    const error = isRefused ? CHARACTER_REFUSAL : scanned.error?.message;
    if (!scanned.archiveDepth || results.at(-1)?.path !== path) {
      results.push({ path, format: null, personas: [], warnings: [], error: null });
    }
    const result = results.at(-1) as Inspected;
    result.format ??= format?.id ?? null;
    result.personas = result.personas.concat(isRefused ? [] : scanned.personas);
    result.warnings.push(...warnings.map((warning) => inner + warning));
    if (error) result.error = [result.error, inner + error].filter(Boolean).join("\n");
  }
  return results;
}

export function asExportables(personas: FoundPersona[]): Exportable[] {
  const read = memoize(({ source }: FoundPersona) => readPersonaFile(source), {
    getCacheKey: ({ source }) => source.bytes,
  });
  return personas.map((persona) => {
    const { draft, key } = persona;
    return { id: randomUUID(), draft, source: { file: read(persona), key, imported: draft } };
  });
}

/** The portraits that came with these personas, by hash. */
export function blobsOf(personas: FoundPersona[]): Map<string, Uint8Array> {
  return new Map(personas.flatMap(({ portrait }) => (portrait ? [[portrait.hash, portrait.bytes]] : [])));
}

/** Gives a lorebook that came with these personas, by its id. */
export function lorebooksOf(personas: FoundPersona[]): ExportContext["lorebook"] {
  const files = new Map(personas.flatMap(({ lorebooks }) => lorebooks.map((file) => [file.id, file])));
  return async (id) => exportableFile(id, files.get(id) as FoundLorebook);
}
