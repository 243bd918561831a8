/** Says what a file is that has nothing to do with personas. */
import { attempt } from "es-toolkit";
import { asBuffer } from "../carriers/bytes.ts";
import { parseJson } from "../carriers/json-text.ts";
import { Wire } from "../carriers/wire.ts";
import { type Folder, fileAt } from "../common/folder.ts";

const AS_TEXT = "If its words are a persona, save them as a .txt file, or paste them.";
const AS_PORTRAIT = "To use it as a portrait, save it as PNG or JPEG.";

/** By media type. The first that fits names it. */
const KINDS: [mime: RegExp, noun: string, advice?: string][] = [
  [/^image/, "a picture", AS_PORTRAIT],
  [/^video/, "a video"],
  [/^audio/, "a sound file"],
  [/^font/, "a font"],
  [/pdf|rtf|x-cfb/, "a document", AS_TEXT],
  [/msdownload|elf|mach-binary|wasm/, "a program"],
  [/rar|7z|tar|gzip|bzip|xz|zstd/, "an archive", "Unpack it first: only zips are opened."],
  [/sqlite/, "a database"],
  [/./, "another kind of file"],
];

/** A file that marks each kind of document that is a zip inside. */
const ZIPPED: [path: string, noun: string][] = [
  ["word/document.xml", "a Word document"],
  ["xl/workbook.xml", "an Excel workbook"],
  ["ppt/presentation.xml", "a PowerPoint presentation"],
  ["META-INF/container.xml", "an e-book"],
  ["META-INF/manifest.xml", "an OpenDocument file"],
];

const sentence = (noun: string, advice = ""): string =>
  `This is ${noun}, not a persona file. ${advice}`.trim();

function kindOfLines(bytes: Uint8Array): string | undefined {
  const lines = asBuffer(bytes)
    .toString()
    .trim()
    .split(/[\r\n]+/, 2);
  const rows = lines.map((line) => new Wire(attempt(() => parseJson(line))[1]));
  if (rows.length < 2 || !rows.every(({ isObject }) => isObject)) return undefined;
  const isChat = rows.some((row) => row.has("mes", "chat_metadata", "role", "messages"));
  return sentence(isChat ? "a chat log" : "a table in JSON Lines");
}

export async function kindOfFile(bytes: Uint8Array): Promise<string | undefined> {
  // UTF-16's byte-order mark also opens a frame of MPEG sound.
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return undefined;
  const { fileTypeFromBuffer } = await import("file-type");
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined);
  // Text can begin with the two letters that mark a picture or a program.
  if (!type || (["bmp", "exe"].includes(type.ext) && !bytes.includes(0))) return kindOfLines(bytes);
  const [, noun, advice] = KINDS.find(([mime]) => mime.test(type.mime)) ?? [];
  return sentence(`${noun} (${type.ext.toUpperCase()})`, advice);
}

export async function kindOfZip(archive: Folder): Promise<string | undefined> {
  for (const [path, noun] of ZIPPED)
    if (await fileAt(archive, ...path.split("/"))) return sentence(noun, AS_TEXT);
  return undefined;
}
