import { type PersonaFile, readPersonaFile } from "../../codecs/read/read.ts";
import type { Escrow } from "../../shared/persona/link.ts";
import type { Blobs } from "./blobs.ts";

/** The preview asks for the same few on every keystroke, and a backup can be the source of thousands. */
const REMEMBERED = 6;
const recent = new Map<string, Promise<PersonaFile>>();

export function readEscrow(blobs: Blobs, { blob, fileName: name }: Escrow): Promise<PersonaFile> {
  const key = `${blobs.path(blob)}/${name}`;
  const file = recent.get(key) ?? blobs.read(blob).then((bytes) => readPersonaFile({ name, bytes }));
  recent.delete(key);
  recent.set(key, file);
  if (recent.size > REMEMBERED) recent.delete(recent.keys().next().value as string);
  // A file that is missing now may be healed by an import or a restore.
  file.catch(() => recent.delete(key));
  return file;
}
