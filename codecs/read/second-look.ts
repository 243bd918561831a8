/** For a file that no codec takes as it is: the persona that it may hold after all, or else what it is. */
import { attempt } from "es-toolkit";
import { hasCode, StudioError } from "../../shared/studio-error.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import { openFile } from "../carriers/open.ts";
import { commentIn, withoutComment } from "../carriers/picture-comment.ts";
import { stemOf } from "../common/file-names.ts";
import type { Folder } from "../common/folder.ts";
import { type Gathered, gather } from "./gather.ts";
import { kindOfFile } from "./other-files.ts";
import { sheetAsText } from "./sheet.ts";

async function fromComment({ name, bytes }: NamedBytes, folder: Folder): Promise<Gathered | undefined> {
  const comment = await commentIn(bytes);
  const card =
    comment &&
    (await gather({ name: `${stemOf(name)}.json`, bytes: comment }, folder).catch(() => undefined));
  if (!card) return undefined;
  const portrait = withoutComment(bytes);
  return {
    ...card,
    personas: card.personas.map(({ source, row }) => ({ source, row: { ...row, portrait } })),
  };
}

async function fromSheet(file: NamedBytes, folder: Folder): Promise<Gathered | undefined> {
  const [, text] = attempt(() => sheetAsText(file.name, openFile(file)));
  return text ? gather(text, folder) : undefined;
}

/** Throws `failure`, or a plainer one, when there is no persona. */
export async function secondLook(file: NamedBytes, folder: Folder, failure: unknown): Promise<Gathered> {
  if (hasCode(failure, "picture")) return (await fromComment(file, folder)) ?? Promise.reject(failure);
  const sheet = hasCode(failure, "not-a-persona") && (await fromSheet(file, folder));
  if (sheet) return sheet;
  const kind = hasCode(failure, "not-utf8", "not-a-persona", "bad-json") && (await kindOfFile(file.bytes));
  throw kind ? new StudioError("not-a-persona", kind) : failure;
}
