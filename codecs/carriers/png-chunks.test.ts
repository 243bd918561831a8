import { deflateSync } from "node:zlib";
import { attempt } from "es-toolkit";
import fc from "fast-check";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { StudioError } from "../../shared/studio-error.ts";
import { LIMITS } from "../common/limits.ts";
import { readPersonaFile } from "../read/read.ts";
import { seeded } from "../testing/arbitraries.ts";
import { chunksOf } from "../testing/visible-text.ts";
import { joinPng, makeChunk, splitPng } from "./png-chunks.ts";
import { makeCard, textChunk } from "./png-text.ts";

const PERSONA = JSON.stringify({ name: "Ada", personaPrompt: "Counts things." });
const picture = (options) => {
  const png = new PNG({ width: 3, height: 2 });
  png.data.forEach((_byte, index) => void png.data.writeUInt8(index * 9, index));
  return PNG.sync.write(png, options);
};
const CARD = Buffer.from(makeCard(picture(), [textChunk("persona", PERSONA)]));
const read = (bytes) => readPersonaFile({ name: "card.png", bytes });

test.each([0, 2, 4, 6])("a card on colour type %i is a valid PNG with the same pixels", (colorType) => {
  const plain = picture({ colorType });
  const card = Buffer.from(makeCard(plain, [textChunk("persona", PERSONA)]));
  expect(PNG.sync.read(card).data).toEqual(PNG.sync.read(plain).data);
  expect(read(card).rows[0].draft.body).toEqual({ name: "Ada", content: "Counts things." });
});

test("a card keeps no text, EXIF or trailer of its picture", () => {
  const { chunks } = splitPng(picture());
  const extra = [
    textChunk("chara", "{}"),
    makeChunk("eXIf", Buffer.from("MM")),
    makeChunk("iTXt", Buffer.from("a\0")),
  ];
  const used = joinPng({ chunks: chunks.toSpliced(1, 0, ...extra), trailer: Buffer.from("tail") });
  expect(Buffer.from(makeCard(used, [textChunk("persona", PERSONA)]))).toEqual(CARD);
});

const damage = fc.oneof(
  fc.nat(CARD.length).map((length) => CARD.subarray(0, length)),
  fc.array(fc.tuple(fc.nat(CARD.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 }).map((changes) => {
    const bytes = Buffer.from(CARD);
    for (const [offset, byte] of changes) bytes[offset] = byte;
    return bytes;
  }),
  fc
    .tuple(fc.nat(CARD.length), fc.uint8Array({ maxLength: 30 }))
    .map(([offset, bytes]) => Buffer.concat([CARD.subarray(0, offset), bytes, CARD.subarray(offset)])),
);

test("a damaged card is refused in our own words, or read with its text intact or a warning", () => {
  const check = (bytes) => {
    const [error, file] = attempt(() => read(bytes));
    if (error) return void expect(error).toBeInstanceOf(StudioError);
    expect(Buffer.from(joinPng(splitPng(bytes)))).toEqual(bytes);
    if (!file.warnings.length) expect(file.payload.text).toBe(PERSONA);
  };
  fc.assert(fc.property(damage, check), seeded(3000));
});

test("any chunks come apart and go together unchanged", () => {
  const chunk = fc.tuple(fc.constantFrom("tEXt", "zTXt", "iTXt", "prVt"), fc.uint8Array({ maxLength: 40 }));
  const check = (added, trailer) => {
    const extra = added.map(([type, data]) => makeChunk(type, Buffer.from(data)));
    const bytes = joinPng({ chunks: splitPng(CARD).chunks.toSpliced(1, 0, ...extra), trailer });
    expect(splitPng(bytes).chunks.map(({ type, data }) => ({ type, data }))).toEqual(chunksOf(bytes));
    expect(read(bytes).payload.text).toBe(PERSONA);
  };
  fc.assert(
    fc.property(fc.array(chunk, { maxLength: 5 }), fc.uint8Array({ maxLength: 9 }), check),
    seeded(300),
  );
});

test("a chunk that inflates past the limit is refused", () => {
  const bomb = deflateSync(Buffer.alloc(LIMITS.inflatedChunkBytes + 1, "A"), { level: 1 });
  const card = makeCard(picture(), [makeChunk("zTXt", Buffer.concat([Buffer.from("chara\0\0"), bomb]))]);
  expect(() => read(card)).toThrow(/inflates past 32 MiB/);
});
