/** Finds the data in a file, whatever carries it. The bytes decide; the extension only breaks ties. */

import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Carrier, Payload } from "../codec.ts";
import { checkFileSize } from "../common/limits.ts";
import type { NamedBytes } from "./bytes.ts";
import { decodeText } from "./bytes.ts";
import { openPlainText, openText } from "./open-text.ts";
import { jsonPayload, type Opened } from "./opened.ts";
import { checkedPicture, pictureInfo } from "./picture.ts";
import { type Chunk, hasValidChecksum, isPng, joinPng, splitPng } from "./png-chunks.ts";
import { type ChunkText, keywordOf, makeCard, readChunkText } from "./png-text.ts";
import { startsLikeZip, unzip, zip, zipWithin } from "./zip.ts";

export const STUDIO_KEYWORD = "persona-studio";
const PNG_KEYWORDS = [STUDIO_KEYWORD, "rcpersona", "persona", "ccv3", "chara"];
/** A V3 card's embedded pictures and sounds. They belong to the card, whatever picture carries it. */
const ASSET_KEYWORD = "chara-ext-asset_";
/** The entry that makes a zip one card or package rather than a collection. */
export const PACKAGE_ENTRIES = ["card.json", "data.json"];
/** Zip times start in 1980; a fixed one keeps the clock out of a rebuilt package. */
const PACKAGE_TIME = new Date(2000, 0, 1);

function isOfCard(chunk: Chunk): boolean {
  const keyword = keywordOf(chunk)?.toLowerCase() ?? "";
  return PNG_KEYWORDS.includes(keyword) || keyword.startsWith(ASSET_KEYWORD);
}

function openPng(bytes: Uint8Array): Opened {
  const png = splitPng(bytes);
  const faults: string[] = [];
  const found = new Map<Payload, ChunkText & { chunk: Chunk; namesakes: Chunk[] }>();
  for (const keyword of PNG_KEYWORDS) {
    const namesakes = png.chunks.filter((chunk) => keywordOf(chunk)?.toLowerCase() === keyword);
    if (namesakes.length > 1)
      faults.push(`The PNG has ${namesakes.length} “${keyword}” chunks; the newest was read.`);
    // Writers append without removing, so the last is the newest.
    for (const chunk of namesakes.slice(-4).toReversed()) {
      try {
        const stored = readChunkText(chunk);
        const isStandard = stored.isStandard && keywordOf(chunk) === keyword;
        found.set(jsonPayload(stored.text, { keyword }), { ...stored, isStandard, chunk, namesakes });
        if (!hasValidChecksum(chunk))
          faults.push(`The “${keyword}” chunk fails its checksum; check the text.`);
        break;
      } catch (error) {
        const cause =
          (error as StudioError).code === "not-utf8" ? "It is not base64 of UTF-8 text." : messageOf(error);
        faults.push(`The “${keyword}” chunk could not be read. ${cause}`);
      }
    }
  }
  return {
    carrier: "png",
    payloads: [...found.keys()],
    faults,
    isStandard: [...found.values()].every(({ isStandard }) => isStandard),
    picture: bytes,
    rebuild: (texts, picture) => {
      let { chunks } = png;
      for (const [payload, { chunk, namesakes, withText }] of found) {
        const text = texts.get(payload);
        if (text === undefined) continue;
        // Apps differ on which of two chunks they read, so an edit leaves only one.
        chunks = chunks.flatMap((other) =>
          other === chunk ? withText(text) : namesakes.includes(other) ? [] : other,
        );
      }
      if (!picture) return joinPng({ ...png, chunks });
      return makeCard(picture, chunks.filter(isOfCard));
    },
  };
}

function openPackage(bytes: Uint8Array, zipBytes: Uint8Array): Opened {
  const entries = unzip(zipBytes);
  const main = PACKAGE_ENTRIES.find((name) => entries[name]);
  if (!main) throw new StudioError("not-a-persona", "The zip holds neither card.json nor data.json.");
  const payload = jsonPayload(decodeText(entries[main] as Uint8Array), { entries });
  const avatar = Object.keys(entries).find((name) => /^avatar\.\w+$/i.test(name));
  const cover = bytes.subarray(0, bytes.length - zipBytes.length);
  return {
    carrier: "package",
    payloads: [payload],
    faults: [],
    isStandard: true,
    picture: avatar ? entries[avatar] : cover.length ? cover : undefined,
    rebuild: (texts, picture, changed) => {
      const files = new Map(Object.entries({ ...entries, ...changed })).set(
        main,
        Buffer.from(texts.get(payload) ?? payload.text),
      );
      if (picture && avatar) files.delete(avatar);
      if (picture) files.set(`avatar.${checkedPicture(picture).kind.toLowerCase()}`, picture);
      return Buffer.concat([
        cover,
        zip(
          [...files].flatMap(([name, bytes]) => (bytes ? { name, bytes } : [])),
          PACKAGE_TIME,
        ),
      ]);
    },
  };
}

/** `as` is for a file whose carrier is known. Only text could be taken for another. */
export function openFile({ name, bytes }: NamedBytes, as?: Carrier): Opened {
  checkFileSize(bytes.length);
  if (as === "text") return openPlainText(name, decodeText(bytes));
  if (isPng(bytes)) return openPng(bytes);
  const picture = startsLikeZip(bytes) ? undefined : pictureInfo(bytes);
  const zipBytes = picture || startsLikeZip(bytes) ? zipWithin(bytes) : undefined;
  if (zipBytes) return openPackage(bytes, zipBytes);
  if (picture) {
    const message = `This is a ${picture.kind} picture and holds no persona.`;
    throw new StudioError("picture", `${message} It can be used as a portrait.`);
  }
  return openText(name, decodeText(bytes));
}
