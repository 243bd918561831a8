/** Writes edits back into the file that they came from, touching nothing else. */
import { isEqual } from "es-toolkit";
import type { PersonaDraft } from "../../shared/persona/persona.ts";
import { difference, type JsonPath, type Patch, patchAt } from "../carriers/patch.ts";
import type { Codec, Filing, Payload, Row } from "../codec.ts";
import { type PersonaFile, rowOf } from "../read/read.ts";

export interface Edit {
  key: string;
  before: PersonaDraft;
  after: PersonaDraft;
  /** Set when the portrait changed; `bytes` is absent when it was removed. */
  picture?: { bytes?: Uint8Array };
  /** Set when it differs from the file's. */
  filing?: Filing;
}

function filingChanges({ filingValues }: Codec, row: Row, { filing }: Edit): Patch {
  return filing && filingValues
    ? difference(filingValues(row.filing ?? {}, row.record), filingValues(filing, row.record))
    : {};
}

function changesFor({ codec, opened }: PersonaFile, row: Row, edit: Edit): [JsonPath, unknown][] {
  const { before, after, picture } = edit;
  const { record, namePath } = row;
  const portrait = (picture && codec.portraitValues?.(picture.bytes, record, opened.carrier)) ?? {};
  const leaves = (patch: Patch, path: JsonPath): [JsonPath, unknown][] =>
    Object.entries(patch).flatMap(([key, value]) =>
      value?.constructor === Object && Object.keys(value).length
        ? leaves(value as Patch, [...path, key])
        : [[[...path, key], value]],
    );
  const changes = leaves(difference(codec.values(before, record), codec.values(after, record)), record.path);
  if (namePath && before.body.name !== after.body.name) changes.push([namePath, after.body.name]);
  return [
    ...changes,
    ...leaves(filingChanges(codec, row, edit), record.path),
    ...leaves(portrait, record.path),
  ];
}

/** A compiled copy of the sections in the file's text would go stale, so that text counts as changed too. */
function withStaleText(edit: Edit, row: Row): Edit {
  const { before, after } = edit;
  if (!row.hadCompiledSections || isEqual(before.body.sections, after.body.sections)) return edit;
  return {
    ...edit,
    before: { ...before, body: { ...before.body, content: `${after.body.content} (stale)` } },
  };
}

function editedTexts(source: PersonaFile, edits: Edit[]): Map<Payload, string> {
  const { codec, opened } = source;
  const [first] = edits;
  if (codec.editPayloads && first)
    return codec.editPayloads(
      opened.payloads,
      first.before,
      first.after,
      filingChanges(codec, rowOf(source, first.key), first),
      first.picture !== undefined,
    );
  const texts = new Map<Payload, string>();
  // A PNG may hold the same card twice, as `chara` and `ccv3`; apps differ on which they read.
  for (const payload of opened.payloads) {
    const rows =
      payload === source.payload ? source.rows : codec.read(payload, opened.carrier, opened.payloads);
    if (!rows) continue;
    const changes = edits.flatMap((edit) => changesFor(source, rowOf({ ...source, rows }, edit.key), edit));
    if (changes.length) texts.set(payload, payload.splice(patchAt(changes)));
  }
  return texts;
}

/** With nothing changed that the format can hold, these are the very bytes that came in. */
export function editFile(source: PersonaFile, edits: Edit[]): Uint8Array {
  const real = edits.filter(
    ({ before, after, picture, filing }) => picture || filing || !isEqual(before, after),
  );
  const texts = editedTexts(
    source,
    real.map((edit) => withStaleText(edit, rowOf(source, edit.key))),
  );
  const { codec, opened } = source;
  const [first] = real;
  const isPackage = opened.carrier === "package";
  const entries =
    isPackage && first?.picture
      ? codec.portraitEntries?.(first.picture.bytes, rowOf(source, first.key).record)
      : undefined;
  const picture = !entries && (opened.picture || isPackage) ? first?.picture?.bytes : undefined;
  const isSame = [...texts].every(([payload, text]) => text === payload.text);
  return isSame && !picture && !entries ? source.file.bytes : opened.rebuild(texts, picture, entries);
}
