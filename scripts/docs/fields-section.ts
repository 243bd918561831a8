import { join } from "node:path";
import { uniqBy } from "es-toolkit";
import { z } from "zod";
import { type PersonaFile, readPersonaFile } from "../../codecs/read/read.ts";
import { CODECS, TARGETS } from "../../codecs/registry.ts";
import { completeDraft } from "../../codecs/write/coverage.ts";
import { dryRun } from "../../codecs/write/dry-run.ts";
import { editFile } from "../../codecs/write/edit.ts";
import { writePersonas } from "../../codecs/write/write.ts";
import { inspectPaths } from "../../electron/import/loose-personas.ts";
import { appRoot } from "../../electron/resources.ts";
import {
  FIELD_LABELS,
  FIELD_PATHS,
  type FieldPath,
  getField,
  isFilled,
} from "../../shared/persona/body-fields.ts";
import { personaBody } from "../../shared/persona/persona.ts";
import { code, table } from "./markdown.ts";

type Schema = z.core.JSONSchema.JSONSchema;

/** Files of every format: the samples, and our own exports. */
async function specimens(): Promise<PersonaFile[]> {
  const scanned = await inspectPaths([join(appRoot, "fixtures", "samples")], true);
  const samples = scanned.flatMap(({ personas }) => personas);
  const context = dryRun(new Date());
  const exported = await Promise.all(
    TARGETS.filter(({ archiveName }) => !archiveName).map(({ id, lens }) =>
      writePersonas(id, [{ id: context.newId(), draft: completeDraft(lens) }], {}, context),
    ),
  );
  const sources = uniqBy(samples, ({ source }) => source.hash).map(({ source }) => source);
  return [...sources, ...exported.flatMap(({ files }) => files.slice(0, 1))].map((file) =>
    readPersonaFile(file),
  );
}

/** What the file gives as it is, and once everything that it can hold has been written into it. */
function fieldsFrom(source: PersonaFile): FieldPath[] {
  const edits = source.rows.map(({ key, draft }) => ({ key, before: draft, after: completeDraft("full") }));
  const filled = readPersonaFile({ ...source.file, bytes: editFile(source, edits) });
  const rows = [...source.rows, ...filled.rows];
  return FIELD_PATHS.filter((path) => rows.some(({ draft }) => isFilled(getField(draft.body, path))));
}

function typeOf({ type, enum: values, items, properties = {} }: Schema): string {
  if (values) return values.map((value) => code(String(value))).join(", ");
  if (type === "array") return `list of ${typeOf(items as Schema)}`;
  if (type === "object") return code(`{${Object.keys(properties).join(", ")}}`);
  return type === "string" ? "text" : String(type);
}

export async function fieldsSection(): Promise<string[]> {
  const read = (await specimens()).map((source) => ({ codec: source.codec, fields: fieldsFrom(source) }));
  const body = z.toJSONSchema(personaBody);
  const rows = FIELD_PATHS.filter((path) => path !== "media.portrait").map((path) => {
    const schema = path.split(".").reduce<Schema>((parent, key) => parent.properties?.[key] as Schema, body);
    const formats = CODECS.filter((known) =>
      read.some(({ codec, fields }) => codec === known && fields.includes(path)),
    );
    const from = formats.length === CODECS.length ? "all" : formats.map(({ id }) => code(id)).join(", ");
    return [code(path), FIELD_LABELS[path], typeOf(schema), schema.description ?? "", from];
  });
  return [
    "## Fields",
    "These are the fields of a persona, by the paths that `inspect --json` prints and that `set` and `convert --set` take. Only `name` and `content` are required. The portrait is `media.portrait`; it is stored whole, and is exported wherever a file has a place for a picture. The last column lists the [formats](#what-is-read) that each field is read from.",
    table(["Path", "In the window", "Type", "Meaning", "Read from"], rows),
  ];
}
