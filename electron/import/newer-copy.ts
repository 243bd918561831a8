/** What a found persona would make of a stored one. */
import { isEqual, omit } from "es-toolkit";
import type { FoundPersona } from "../../codecs/read/found.ts";
import { mergedOver } from "../../codecs/read/merge.ts";
import { type PersonaFile, readPersonaFile, rowOf } from "../../codecs/read/read.ts";
import { extrasOf } from "../../codecs/write/outgoing.ts";
import { draftOf, type PersonaDraft } from "../../shared/persona/persona.ts";
import { loadExportable } from "../export/export.ts";
import type { Library } from "../library/library.ts";

const files = new WeakMap<Uint8Array, PersonaFile>();

/** The personas of a backup share one file, which is parsed once. */
function fileOf({ source }: FoundPersona): PersonaFile {
  const file = files.get(source.bytes) ?? readPersonaFile(source);
  files.set(source.bytes, file);
  return file;
}

export function updatedDraft(stored: PersonaDraft, found: FoundPersona): PersonaDraft {
  const file = fileOf(found);
  return draftOf(mergedOver(draftOf(stored), found.draft, file.codec, rowOf(file, found.key)));
}

/** Pictures are not compared: one that has been through an export differs whether or not it was changed. */
export async function bringsNoText(library: Library, id: string, found: FoundPersona): Promise<boolean> {
  const stored = await library.get(id);
  const { body, textMode } = updatedDraft(stored, found);
  if (!isEqual(omit(body, ["media"]), omit(stored.body, ["media"])) || textMode !== stored.textMode)
    return false;
  const extras = [...(rowOf(fileOf(found), found.key).extras ?? []), ...(found.sharedExtras ?? [])];
  const known = extras.length ? extrasOf(await loadExportable(library, id)) : [];
  return extras.every((extra) => known.some(({ text }) => text === extra.text));
}
