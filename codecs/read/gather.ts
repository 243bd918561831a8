/** One file's personas, together with what their app keeps beside the file or elsewhere in the account. */

import { pickBy } from "es-toolkit";
import { withBlocks } from "../../shared/persona/blocks.ts";
import { messageOf } from "../../shared/studio-error.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import { openFile } from "../carriers/open.ts";
import type { Attachments, Row } from "../codec.ts";
import type { Folder } from "../common/folder.ts";
import { ACCOUNTS } from "../registry.ts";
import { type PersonaFile, readPersonaFile } from "./read.ts";

export interface Gathered {
  /** The account's format when the file is one, else the codec's. */
  format: { id: string; label: string; isInstall?: boolean };
  personas: { source: PersonaFile; row: Row }[];
  warnings: string[];
}

export function withSharedBlocks(row: Row): Row {
  const { draft, sharedBlocks } = row;
  if (!sharedBlocks) return row;
  const body = withBlocks(draft.body, [...(draft.body.blocks ?? []), ...sharedBlocks]);
  return { ...row, draft: { ...draft, body }, sharedSwitches: undefined };
}

async function attach(
  source: PersonaFile,
  folder: Folder,
  given: Attachments,
): Promise<Gathered["personas"]> {
  const personas = [];
  for (const row of source.rows) {
    const beside = await source.codec.companions?.(row, folder, source.file.name).catch((error: unknown) => {
      source.warnings.push(
        `The portrait or lorebook of ${row.draft.body.name} was left out. ${messageOf(error)}`,
      );
    });
    const attachments = [beside ?? {}, given].map((found) => pickBy(found, (value) => value !== undefined));
    const whole: Row = Object.assign({ ...row }, ...attachments);
    personas.push({ source, row: withSharedBlocks(whole) });
  }
  return personas;
}

export async function gather(file: NamedBytes, folder: Folder, opened = openFile(file)): Promise<Gathered> {
  const [payload] = opened.payloads;
  for (const account of opened.carrier === "json" ? ACCOUNTS : []) {
    const extracts = payload && (await account.extract(payload, folder));
    if (!extracts) continue;
    const gathered: Gathered = { format: account, personas: [], warnings: [...payload.root.warnings] };
    for (const { file: extracted, ...attachments } of extracts) {
      const source = readPersonaFile(extracted);
      for (const persona of await attach(source, folder, attachments)) gathered.personas.push(persona);
      gathered.warnings.push(...source.warnings);
    }
    return gathered;
  }
  const source = readPersonaFile(file, opened);
  return { format: source.codec, personas: await attach(source, folder, {}), warnings: source.warnings };
}
