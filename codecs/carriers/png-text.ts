/** JSON in a PNG's text chunks. Apps write base64 in `tEXt`; editors and optimisers leave the other forms. */
import { deflateSync, inflateSync } from "node:zlib";
import { StudioError } from "../../shared/studio-error.ts";
import { LIMITS, mebibytes, overLimit } from "../common/limits.ts";
import { decodeText } from "./bytes.ts";
import { type Chunk, hasValidChecksum, joinPng, makeChunk, splitPng } from "./png-chunks.ts";

const TEXT_TYPES = ["tEXt", "zTXt", "iTXt"];

export function keywordOf({ type, data }: Chunk): string | undefined {
  return TEXT_TYPES.includes(type) ? data.toString("latin1", 0, Math.max(0, data.indexOf(0))) : undefined;
}

function layoutOf({ type, data }: Chunk): { start: number; isCompressed: boolean } {
  const afterKeyword = data.indexOf(0) + 1;
  if (type === "tEXt") return { start: afterKeyword, isCompressed: false };
  if (type === "zTXt") return { start: afterKeyword + 1, isCompressed: true };
  // iTXt: a compression flag and method, then a language and a translated keyword, each ended by NUL.
  const afterLanguage = data.indexOf(0, afterKeyword + 2) + 1;
  return { start: data.indexOf(0, afterLanguage) + 1, isCompressed: data[afterKeyword] === 1 };
}

function inflate(bytes: Buffer): Buffer {
  try {
    return inflateSync(bytes, { maxOutputLength: LIMITS.inflatedChunkBytes });
  } catch (cause) {
    if (cause instanceof RangeError)
      throw overLimit(`It inflates past ${mebibytes(LIMITS.inflatedChunkBytes)}.`);
    throw new StudioError("bad-png", "Its compressed text is damaged.", { cause });
  }
}

export interface ChunkText {
  text: string;
  /** Stored the one way that every app reads. */
  isStandard: boolean;
  /** The same kind of chunk, holding other text. */
  withText(text: string): Chunk;
}

export function readChunkText(chunk: Chunk): ChunkText {
  const { start, isCompressed } = layoutOf(chunk);
  const stored = isCompressed ? inflate(chunk.data.subarray(start)) : chunk.data.subarray(start);
  // RoleOut's first builds stored the JSON as it is.
  const isPlain = /^\s*\{/.test(stored.toString("latin1", 0, 64));
  return {
    text: decodeText(isPlain ? stored : Buffer.from(stored.toString("latin1"), "base64")),
    isStandard: chunk.type === "tEXt" && !isPlain && hasValidChecksum(chunk),
    withText: (text) => {
      const encoded = Buffer.from(isPlain ? text : Buffer.from(text).toString("base64"));
      const header = chunk.data.subarray(0, start);
      return makeChunk(chunk.type, Buffer.concat([header, isCompressed ? deflateSync(encoded) : encoded]));
    },
  };
}

export function textChunk(keyword: string, text: string): Chunk {
  return makeChunk("tEXt", Buffer.from(`${keyword}\0${Buffer.from(text).toString("base64")}`, "latin1"));
}

/** The picture with these text chunks just before `IEND`, and with no text, EXIF or trailer of its own. */
export function makeCard(picture: Uint8Array, payloads: Chunk[]): Uint8Array {
  const chunks = splitPng(picture).chunks.filter(({ type }) => ![...TEXT_TYPES, "eXIf"].includes(type));
  return joinPng({ chunks: chunks.toSpliced(-1, 0, ...payloads), trailer: new Uint8Array() });
}
