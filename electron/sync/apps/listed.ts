import type { Wire } from "../../../codecs/carriers/wire.ts";
import type { Codec } from "../../../codecs/codec.ts";
import { jsonFile, safeStem } from "../../../codecs/common/file-names.ts";
import { readPersonaFile } from "../../../codecs/read/read.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import type { Listed } from "../adapter.ts";

/** Reads an API's record as the file that it would be. */
export function listedFrom(record: Wire, codec: Codec): Listed {
  const key = record.get("id").trimmed();
  const file = key
    ? readPersonaFile(jsonFile(`${safeStem(record.get("name").text() ?? "")}.json`, record.value))
    : undefined;
  if (key && file?.codec === codec && file.rows[0]) return { key, file, row: file.rows[0] };
  throw new StudioError("app-failed", `The app sent something that is not a ${codec.label}.`);
}
