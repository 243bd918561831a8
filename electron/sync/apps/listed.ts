import type { Wire } from "../../../codecs/carriers/wire.ts";
import type { Codec, Row } from "../../../codecs/codec.ts";
import { jsonFile, safeStem } from "../../../codecs/common/file-names.ts";
import { readPersonaFile } from "../../../codecs/read/read.ts";
import { withRefs } from "../../../shared/lorebook/lorebook-refs.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import type { Listed } from "../adapter.ts";

/** Reads an API's record as the file that it would be. */
export function listedFrom(record: Wire, codec: Codec): Listed {
  const key = record.get("id").trimmed();
  const file = key
    ? readPersonaFile(jsonFile(`${safeStem(record.get("name").text() ?? "")}.json`, record.value))
    : undefined;
  if (key && file?.codec === codec && file.rows[0]) return { key, file, row: withoutLorebooks(file.rows[0]) };
  throw new StudioError("app-failed", `The app sent something that is not a ${codec.label}.`);
}

/** Which lorebooks a copy has is settled apart from its other fields, by the app's own keys. */
export const withoutLorebooks = (row: Row): Row => ({ ...row, draft: withRefs(row.draft, []) });

export const idOf = (row: Wire): string => row.get("id").text() ?? "";

/** An id comes from the app, and stays one step of the path. */
export const pathTo = (list: string, id: string): string => `${list}/${encodeURIComponent(id)}`;
