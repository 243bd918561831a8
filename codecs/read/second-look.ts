/** For a file that no codec takes as it is: the persona that it may hold after all, or else what it is. */
import { freeName } from "../../shared/persona/named.ts";
import { hasCode, StudioError } from "../../shared/studio-error.ts";
import type { NamedBytes } from "../carriers/bytes.ts";
import { openFile } from "../carriers/open.ts";
import type { Opened } from "../carriers/opened.ts";
import { commentIn, withoutComment } from "../carriers/picture-comment.ts";
import { stemOf } from "../common/file-names.ts";
import type { Folder } from "../common/folder.ts";
import { type Gathered, gather } from "./gather.ts";
import { kindOfFile } from "./other-files.ts";
import { sheetsAsTexts } from "./sheet.ts";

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

async function fromSheets(name: string, opened: Opened, folder: Folder): Promise<Gathered | undefined> {
  const { texts, warnings } = sheetsAsTexts(name, opened);
  const sheets: Gathered[] = [];
  for (const text of texts) sheets.push(await gather(text, folder));
  const [first, second] = sheets;
  if (!first) return undefined;
  const personas = sheets.flatMap((sheet) => sheet.personas);
  return { ...first, personas: second ? keyedByName(personas) : personas, warnings };
}

/** A name still finds its sheet when the list is put in another order. */
function keyedByName(personas: Gathered["personas"]): Gathered["personas"] {
  const keys: string[] = [];
  return personas.map(({ source, row }) => {
    const key = freeName(row.draft.body.name, keys);
    keys.push(key);
    return { source, row: { ...row, key } };
  });
}

/** Throws the first failure, or a plainer one, when there is no persona. */
export async function gatherOrGuess(file: NamedBytes, folder: Folder): Promise<Gathered> {
  let opened: Opened | undefined;
  try {
    opened = openFile(file);
    return await gather(file, folder, opened);
  } catch (failure) {
    if (hasCode(failure, "picture")) return (await fromComment(file, folder)) ?? Promise.reject(failure);
    const sheets =
      opened && hasCode(failure, "not-a-persona") && (await fromSheets(file.name, opened, folder));
    if (sheets) return sheets;
    const kind = hasCode(failure, "not-utf8", "not-a-persona", "bad-json") && (await kindOfFile(file.bytes));
    throw kind ? new StudioError("not-a-persona", kind) : failure;
  }
}
