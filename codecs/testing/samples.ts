import { readFileSync } from "node:fs";
import { join } from "node:path";
import { exportContext } from "../../electron/export/export.ts";
import { localImaging } from "../../electron/imaging/imaging.ts";
import { asExportables, blobsOf, inspectPaths, lorebooksOf } from "../../electron/import/loose-personas.ts";
import { writePersonas } from "../write/write.ts";

export const sample = (name) => join(import.meta.dirname, "../../fixtures/samples", name);
export const EXPECTED = JSON.parse(readFileSync(sample("expected.json"), "utf8"));
export const READABLE = Object.keys(EXPECTED).filter((name) => !EXPECTED[name].error);

export async function personasAt(...paths) {
  return (await inspectPaths(paths, true)).flatMap(({ personas }) => personas);
}

/** Converts as the command line does, with real pictures. `edit` changes each draft. */
export function convert(found, target, { edit = (draft) => draft, options = {}, blobs = [] } = {}) {
  const stored = new Map([...blobsOf(found), ...blobs]);
  const personas = asExportables(found).map((persona) => ({ ...persona, draft: edit(persona.draft) }));
  return writePersonas(
    target,
    personas,
    options,
    exportContext(localImaging, async (hash) => stored.get(hash), lorebooksOf(found)),
  );
}
