/** Finds the data in a file, whatever carries it. The bytes decide; the extension only breaks ties. */
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import type { Carrier, Payload } from "../codec.ts";
import { checkFileSize } from "../common/limits.ts";
import type { NamedBytes } from "./bytes.ts";
import { decodeText } from "./bytes.ts";
import { spliceJson } from "./json-splice.ts";
import { parseJson } from "./json-text.ts";
import type { Patch } from "./patch.ts";
import { pictureInfo } from "./picture.ts";
import { type Chunk, hasValidChecksum, isPng, joinPng, splitPng } from "./png-chunks.ts";
import { type ChunkText, keywordOf, makeCard, readChunkText } from "./png-text.ts";
import { Wire } from "./wire.ts";
import { parseYaml, spliceYaml } from "./yaml-text.ts";
import { startsLikeZip, unzip, zip, zipWithin } from "./zip.ts";

export interface Opened {
  carrier: Carrier;
  /** In the order in which they should be tried. */
  payloads: Payload[];
  /** Payloads that could not be decoded, and other things worth telling. */
  faults: string[];
  /** Stored the way that the apps themselves store it. */
  isStandard: boolean;
  picture?: Uint8Array;
  /** The file with these payloads' texts replaced and, where the carrier has one, another picture. */
  rebuild(texts: Map<Payload, string>, picture?: Uint8Array): Uint8Array;
}

export const STUDIO_KEYWORD = "persona-studio";
const PNG_KEYWORDS = [STUDIO_KEYWORD, "rcpersona", "persona", "ccv3", "chara"];
/** The entry that makes a zip one card or package rather than a collection. */
export const PACKAGE_ENTRIES = ["card.json", "data.json"];
/** Zip times start in 1980; a fixed one keeps the clock out of a rebuilt package. */
const PACKAGE_TIME = new Date(2000, 0, 1);

function jsonPayload(text: string, more: Partial<Payload> = {}): Payload {
  return { root: new Wire(parseJson(text)), text, splice: (patch) => spliceJson(text, patch), ...more };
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
      return makeCard(
        picture,
        chunks.filter((chunk) => PNG_KEYWORDS.includes(keywordOf(chunk)?.toLowerCase() ?? "")),
      );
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
    rebuild: (texts, picture) => {
      const files = new Map(Object.entries(entries)).set(
        main,
        Buffer.from(texts.get(payload) ?? payload.text),
      );
      if (picture && avatar) files.delete(avatar);
      if (picture) files.set("avatar.png", picture);
      return Buffer.concat([
        cover,
        zip(
          [...files].map(([name, bytes]) => ({ name, bytes })),
          PACKAGE_TIME,
        ),
      ]);
    },
  };
}

function textPayload(name: string, text: string): [Carrier, Payload] {
  const content = text.replace(/^\uFEFF/, "");
  if (/^\s*```\w*\s+(\{|\w+:)/.test(content) && !/\.(txt|md)$/i.test(name)) {
    const message = "The data is inside a Markdown code fence. Remove the ``` lines and try again.";
    throw new StudioError("fenced", message);
  }
  if (/^\s*\{\s*["}]/.test(content)) return ["json", jsonPayload(text)];
  if (/\.ya?ml$/i.test(name) || /^["']?user_bio["']?\s*:/im.test(content)) {
    return ["yaml", { root: new Wire(parseYaml(text)), text, splice: (patch) => spliceYaml(text, patch) }];
  }
  if (/\.(txt|md)$/i.test(name)) {
    const splice = (patch: Patch): string => String(patch.plainText ?? text);
    return ["text", { root: new Wire({ plainText: content.replace(/\r\n?/g, "\n") }), text, splice }];
  }
  if (/^\s*([[{]|\/[/*])/.test(content)) return ["json", jsonPayload(text)];
  const kind = /^\s*<(!doctype html|html)/i.test(content)
    ? "a web page"
    : "not JSON, YAML, a PNG card or a zip";
  throw new StudioError("not-a-persona", `The file is ${kind}, so it holds no persona.`);
}

export function openFile({ name, bytes }: NamedBytes): Opened {
  checkFileSize(bytes.length);
  if (isPng(bytes)) return openPng(bytes);
  const picture = startsLikeZip(bytes) ? undefined : pictureInfo(bytes);
  const zipBytes = picture || startsLikeZip(bytes) ? zipWithin(bytes) : undefined;
  if (zipBytes) return openPackage(bytes, zipBytes);
  if (picture) {
    const message = `This is a ${picture.kind} picture and holds no persona: only a PNG can carry one.`;
    throw new StudioError("picture", `${message} It can be used as a portrait.`);
  }
  const text = decodeText(bytes);
  if (!text.trim()) throw new StudioError("empty", "The file is empty.");
  const [carrier, payload] = textPayload(name, text);
  return {
    carrier,
    payloads: [payload],
    faults: [],
    isStandard: true,
    rebuild: (texts) => Buffer.from(texts.get(payload) ?? text),
  };
}
