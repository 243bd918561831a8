/** From one file's bytes to its personas. */

import { isFilled } from "../../shared/persona/body-fields.ts";
import { withoutCompiledSections } from "../../shared/persona/injected-text.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import { openFile } from "../carriers/open.ts";
import { isNamedAsText } from "../carriers/open-text.ts";
import type { Opened } from "../carriers/opened.ts";
import type { Codec, Payload, Row } from "../codec.ts";
import { stemOf } from "../common/file-names.ts";
import { dialectOf } from "../lorebook/read.ts";
import { CODECS, platformOf } from "../registry.ts";

export interface PersonaFile {
  file: NamedBytes;
  opened: Opened;
  codec: Codec;
  /** The payload that the rows were read from. */
  payload: Payload;
  rows: Row[];
  warnings: string[];
}

function notAPersona({ carrier, payloads, faults }: Opened): StudioError {
  const root = payloads[0]?.root;
  if (faults.length && !root) return new StudioError("bad-card", faults.join(" "));
  if (!root) {
    const cause = "This PNG picture holds no persona: sites and chat apps often strip the data out.";
    return new StudioError("picture", `${cause} It can be used as a portrait.`);
  }
  const kind = root.get("type").or(root.get("kind")).or(root.get("spec")).value;
  const keys = root
    .entries()
    .slice(0, 6)
    .map(([key]) => key.slice(0, 30));
  const clue =
    typeof kind === "string"
      ? `Its type is “${kind.slice(0, 60)}”.`
      : keys.length
        ? `Its keys are ${keys.join(", ")}.`
        : "";
  const holder = carrier === "yaml" ? "YAML" : carrier === "json" ? "JSON" : "file's data";
  return new StudioError(
    "not-a-persona",
    `The ${holder} is not a persona of any app that the studio knows. ${clue}`.trim(),
  );
}

/** The rules that hold for every format. */
function settle(
  row: Row,
  codec: Codec,
  { file, opened, payload }: Pick<PersonaFile, "file" | "opened" | "payload">,
): Row {
  const { body, textMode, lorebookRefs, ...settings } = row.draft;
  const content = textMode ? body.content : withoutCompiledSections(body.content, body.sections);
  const name = isFilled(body.name) ? body.name : stemOf(file.name);
  if (name !== body.name && !codec.isGuess)
    payload.root.warnings.add(`A persona has no name, so it takes the file's: “${name}”.`);
  const links =
    lorebookRefs ??
    Object.fromEntries((body.knowledgeRefs ?? []).map((ref) => [ref, { platform: platformOf(codec).id }]));
  const draft = {
    body: { ...body, name, content },
    ...(textMode && { textMode }),
    ...settings,
    ...(Object.keys(links).length && { lorebookRefs: links }),
  };
  const portrait =
    opened.carrier === "package" && !codec.isCharacter
      ? (opened.picture ?? row.portrait)
      : (row.portrait ?? (row.hasFace ? undefined : opened.picture));
  return {
    ...row,
    draft,
    portrait,
    isNameless: name !== body.name,
    hadCompiledSections: content !== body.content,
  };
}

/** Reads character cards too: whether one may stand as a persona is the caller's decision. */
export function readPersonaFile(file: NamedBytes, opened: Opened = openFile(file)): PersonaFile {
  const { payloads, carrier, faults } = opened;
  // A lorebook has a name and a description, which is all that some codecs ask of a persona.
  if (carrier === "json" && payloads.some(({ root }) => dialectOf(root)))
    throw new StudioError("lorebook", "This is a lorebook, not a persona.");
  for (const isCharacter of [undefined, true]) {
    for (const payload of payloads) {
      for (const codec of CODECS.filter((known) => known.isCharacter === isCharacter)) {
        const rows = codec
          .read(payload, carrier, payloads)
          ?.map((row) => settle(row, codec, { file, opened, payload }));
        if (!rows) continue;
        const warnings = [...faults, ...payloads.flatMap(({ root }) => [...root.warnings])];
        return { file, opened, codec, payload, rows, warnings };
      }
    }
  }
  const failure = notAPersona(opened);
  // People do write a persona's text in the style of JSON.
  const isWords =
    failure.code === "not-a-persona" && ["json", "yaml"].includes(carrier) && isNamedAsText(file.name);
  if (isWords) return readPersonaFile(file, openFile(file, "text"));
  throw failure;
}

export function rowOf({ rows, file, opened }: PersonaFile, key: string): Row {
  // A text is one persona, whatever key it had in a list of sheets.
  const row = opened.carrier === "text" ? rows[0] : rowIndex(rows).get(key);
  if (row) return row;
  throw new StudioError("not-found", `${file.name} no longer holds this persona.`);
}

const indexes = new WeakMap<Row[], Map<string, Row>>();

/** Exporting a whole backup looks up every row, which a search would make quadratic. */
function rowIndex(rows: Row[]): Map<string, Row> {
  const index = indexes.get(rows) ?? new Map(rows.map((row) => [row.key, row]));
  indexes.set(rows, index);
  return index;
}
