/** Takes a PNG apart and puts it together without decoding it, so pixels and foreign chunks keep their bytes. */
import { crc32 } from "node:zlib";
import { StudioError } from "../../shared/studio-error.ts";
import { LIMITS, overLimit } from "../common/limits.ts";
import { asBuffer } from "./bytes.ts";

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
/** Length, type and checksum. */
const FRAME_BYTES = 12;

export interface Chunk {
  type: string;
  data: Buffer;
  /** The whole chunk as stored. */
  bytes: Buffer;
}

export interface Png {
  /** From `IHDR` to `IEND`. */
  chunks: Chunk[];
  /** Whatever follows `IEND`. */
  trailer: Uint8Array;
}

export function isPng(bytes: Uint8Array): boolean {
  return SIGNATURE.equals(bytes.subarray(0, SIGNATURE.length));
}

function damaged(cause: string): StudioError {
  return new StudioError("bad-png", `The PNG is damaged: ${cause}.`);
}

export function splitPng(bytes: Uint8Array): Png {
  const file = asBuffer(bytes);
  if (!isPng(file)) throw damaged("its signature is wrong");
  const chunks: Chunk[] = [];
  let offset = SIGNATURE.length;
  while (chunks.at(-1)?.type !== "IEND") {
    const end = offset + FRAME_BYTES + (offset + 4 <= file.length ? file.readUInt32BE(offset) : 0);
    if (end > file.length) throw damaged("it ends early, and may be cut off");
    const type = file.toString("latin1", offset + 4, offset + 8);
    if (!/^[a-z]{4}$/i.test(type)) throw damaged(`there is no chunk at byte ${offset}`);
    if (chunks.length === LIMITS.pngChunks) throw overLimit(`The PNG has over ${LIMITS.pngChunks} chunks.`);
    chunks.push({ type, data: file.subarray(offset + 8, end - 4), bytes: file.subarray(offset, end) });
    offset = end;
  }
  if (chunks[0]?.type !== "IHDR") throw damaged("it has no header");
  if (!chunks.some(({ type }) => type === "IDAT")) throw damaged("it has no picture data");
  return { chunks, trailer: file.subarray(offset) };
}

export function joinPng({ chunks, trailer }: Png): Uint8Array {
  return Buffer.concat([SIGNATURE, ...chunks.map((chunk) => chunk.bytes), trailer]);
}

export function makeChunk(type: string, data: Buffer): Chunk {
  const bytes = Buffer.alloc(data.length + FRAME_BYTES);
  bytes.writeUInt32BE(data.length);
  bytes.write(type, 4, "latin1");
  data.copy(bytes, 8);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return { type, data, bytes };
}

export function hasValidChecksum({ bytes }: Chunk): boolean {
  return crc32(bytes.subarray(4, -4)) === bytes.readUInt32BE(bytes.length - 4);
}
