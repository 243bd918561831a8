import { patchAt } from "../carriers/patch.ts";
import { readPersonaFile } from "../read/read.ts";

/** A source file without these personas, for deleting them for good. The others keep their keys and bytes. */
export function withoutPersonas(
  { fileName, bytes }: { fileName: string; bytes: Uint8Array },
  keys: string[],
): Uint8Array {
  const { rows, payload, opened } = readPersonaFile({ name: fileName, bytes });
  const leaving = new Set(keys);
  const paths = rows
    .filter(({ key }) => leaving.has(key))
    .flatMap(({ record, namePath, mentions = [] }) => [
      record.path,
      ...(namePath ? [namePath] : []),
      ...mentions,
    ]);
  return opened.rebuild(
    new Map([[payload, payload.splice(patchAt(paths.map((path) => [path, undefined])))]]),
  );
}
