/** A persona sheet in YAML or JSON, with keys of its writer's own. No app reads it, so it comes in as text. */
import { isGeneral, isName, readDetail, readLabel } from "../../shared/writing/section-labels.ts";
import { asLabelledLines } from "../../shared/writing/split-json.ts";
import { blankMark, type NamedBytes } from "../carriers/bytes.ts";
import type { Opened } from "../carriers/opened.ts";
import type { Wire } from "../carriers/wire.ts";
import { yamlInFull } from "../carriers/yaml-text.ts";
import { stemOf } from "../common/file-names.ts";

/** Settings have keys such as `background` and `build` too, so one such key alone needs a name and a text. */
function isSheet(root: Wire): boolean {
  const members = root.isObject ? root.entries() : [];
  const known = members.filter(([key]) => readLabel(key) ?? readDetail(key));
  const hasText = known.some(([key, { value }]) => readLabel(key)?.isSynonym && typeof value === "string");
  return (
    known.length > 1 ||
    (hasText && members.some(([key]) => isName(key))) ||
    members.some(([key, value]) => (isGeneral(key) || members.length === 1) && isSheet(value))
  );
}

export function sheetAsText(name: string, { carrier, payloads: [payload] }: Opened): NamedBytes | undefined {
  if (!payload || !["json", "yaml"].includes(carrier) || !isSheet(payload.root)) return undefined;
  const { json, comments } =
    carrier === "json" ? { json: blankMark(payload.text), comments: [] } : yamlInFull(payload.text);
  const lines = [asLabelledLines(json), ...comments];
  return { name: `${stemOf(name)}.txt`, bytes: Buffer.from(lines.join("\n")) };
}
