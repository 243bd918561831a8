/** Older cards keep their JSON in a picture's EXIF comment: as it is, as base64, or as its bytes in decimal. */
import { attemptAsync } from "es-toolkit";
import { asBuffer } from "./bytes.ts";
import { isPng, joinPng, splitPng } from "./png-chunks.ts";

const CHARSET_BYTES = 8;

/** What may be a card. Image generators write their settings there too. */
export async function commentIn(picture: Uint8Array): Promise<Uint8Array | undefined> {
  const { load } = await import("exifreader");
  const [, tags] = await attemptAsync(async () =>
    load(asBuffer(picture), { expanded: true, includeTags: { exif: ["UserComment"] } }),
  );
  const stored = (tags?.exif?.UserComment as { value?: unknown } | undefined)?.value;
  if (!Array.isArray(stored)) return undefined;
  const text = Buffer.from(stored as number[])
    .subarray(CHARSET_BYTES)
    .toString()
    .replace(/\0+$/, "")
    .trim();
  if (/^\d[\d,]*$/.test(text)) return Buffer.from(text.split(",").map(Number));
  return Buffer.from(text, text.startsWith("{") ? "utf8" : "base64");
}

/** A PNG's comment may hold chats. */
export function withoutComment(picture: Uint8Array): Uint8Array {
  if (!isPng(picture)) return picture;
  const png = splitPng(picture);
  return joinPng({ ...png, chunks: png.chunks.filter(({ type }) => type !== "eXIf") });
}
