import { isEqual, uniq } from "es-toolkit";
import { FIELD_LABELS, FIELD_PATHS, getField } from "../../../shared/persona/body-fields.ts";
import type { ChangeVersion } from "./change-versions.ts";

type Held = ChangeVersion["became"];

function partsOf({ draft: { body, crop, variants }, filing }: Held): [label: string, value: unknown][] {
  return [
    ...FIELD_PATHS.map((path): [string, unknown] => [FIELD_LABELS[path], getField(body, path)]),
    ["Blocks", body.blocks ?? []],
    ["Variants", variants ?? []],
    [FIELD_LABELS["media.portrait"], crop],
    ["Tags", filing?.tags ?? []],
    ["Folder", filing?.folder],
  ];
}

/** Names what a change touched, in the window's words and with none of the persona's. */
export function changedParts(version: ChangeVersion): string[] {
  const after = partsOf(version.became);
  return uniq(
    partsOf(version).flatMap(([label, value], index) => (isEqual(value, after[index]?.[1]) ? [] : label)),
  );
}
