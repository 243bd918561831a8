import { isUtf8 } from "node:buffer";
import { attempt } from "es-toolkit";
import { unzipSync } from "fflate";
import { stringify } from "yaml";
import type { NamedBytes } from "../../codecs/carriers/bytes.ts";
import { openFile } from "../../codecs/carriers/open.ts";
import { isPng } from "../../codecs/carriers/png-chunks.ts";
import type { ShownFile } from "../../shared/reports/export-plan.ts";

const EMBEDDED_PICTURE = /(data:image\/\w+;base64,)[\w+/=]+/g;

function entriesOf(archive: Uint8Array): string[] {
  const names: string[] = [];
  // The filter sees each name, and by refusing it spares the unpacking.
  attempt(() => unzipSync(archive, { filter: ({ name }) => names.push(name) < 0 }));
  return names;
}

/** Every chunk of data in a card, the fullest first, laid out for reading. */
function dataIn(file: NamedBytes): string | undefined {
  const payloads = attempt(() => openFile(file))[1]?.payloads ?? [];
  const texts = payloads
    .toReversed()
    .map(({ keyword, root }) => stringify({ [keyword ?? "data"]: root.value }, { lineWidth: 0 }));
  return texts.join("\n").replace(EMBEDDED_PICTURE, "$1…") || undefined;
}

/** Some apps keep their JSON on one line. */
const indented = (text: string): string =>
  attempt(() => JSON.stringify(JSON.parse(text), null, 2))[1] ?? text;

export function shownFile({ name, bytes }: NamedBytes): ShownFile {
  const file = { name, size: bytes.length };
  if (/\.(txt|md)$/i.test(name)) return { ...file, text: Buffer.from(bytes).toString() };
  if (isPng(bytes)) return { ...file, png: bytes, text: dataIn({ name, bytes }) };
  if (isUtf8(bytes))
    return { ...file, text: indented(Buffer.from(bytes).toString()).replace(EMBEDDED_PICTURE, "$1…") };
  return { ...file, entries: entriesOf(bytes) };
}
