/** A persona sheet in YAML or JSON, with keys of its writer's own. No app reads it, so it comes in as text. */
import { parseTree } from "jsonc-parser";
import { countOf } from "../../shared/library/wording.ts";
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

function asText(stem: string, json: string, comments: string[]): NamedBytes {
  return { name: `${stem}.txt`, bytes: Buffer.from([asLabelledLines(json), ...comments].join("\n")) };
}

/** A text file for the sheet that the file is, or for each sheet of its list. */
export function sheetsAsTexts(
  name: string,
  { carrier, payloads: [payload] }: Opened,
): { texts: NamedBytes[]; warnings: string[] } {
  const areSheets = payload && ["json", "yaml"].includes(carrier) ? payload.root.items().map(isSheet) : [];
  if (!payload || !areSheets.includes(true)) return { texts: [], warnings: [] };
  const { json, comments } =
    carrier === "json" ? { json: blankMark(payload.text), comments: [] } : yamlInFull(payload.text);
  if (payload.root.isObject) return { texts: [asText(stemOf(name), json, comments)], warnings: [] };

  const items = (parseTree(json)?.children ?? []).map(({ offset, length }) =>
    json.slice(offset, offset + length),
  );
  // A comment does not say whose it is, so the first sheet has them all.
  const texts = items
    .filter((_, index) => areSheets[index])
    .map((item, index) => asText(`${stemOf(name)} ${index + 1}`, item, index ? [] : comments));
  const others = items.length - texts.length;
  return {
    texts,
    warnings: others ? [`Left out ${countOf(others, "item")} of its list that had no sheet's labels.`] : [],
  };
}
