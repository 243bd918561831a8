/** Writes a GGUF file, version 3, with 32-bit tensors. */
import { writeFileSync } from "node:fs";

export interface Tensor {
  name: string;
  /** The innermost dimension first. */
  shape: number[];
  valueAt: (index: number) => number;
}

const ALIGNMENT = 32;
const TYPES = { u32: 4, i32: 5, f32: 6, bool: 7, text: 8, list: 9 };

const bytesOf = (numbers: Uint32Array | Float32Array | BigUint64Array) => Buffer.from(numbers.buffer);
const u32 = (value: number) => bytesOf(Uint32Array.of(value));
const u64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const WRITERS = {
  u32,
  i32: u32,
  f32: (value: number) => bytesOf(Float32Array.of(value)),
  bool: (value: boolean) => Buffer.of(Number(value)),
  text,
};

export type Value = [type: keyof typeof WRITERS, value: unknown];

function valueBytes([type, value]: Value) {
  const write = WRITERS[type] as (value: unknown) => Buffer;
  return Array.isArray(value)
    ? [u32(TYPES.list), u32(TYPES[type]), u64(value.length), ...value.map(write)]
    : [u32(TYPES[type]), write(value)];
}

export function writeGguf(path: string, metadata: Record<string, Value>, tensors: Tensor[]) {
  const entries = Object.entries(metadata);
  const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)];
  head.push(...entries.flatMap(([key, value]) => [text(key), ...valueBytes(value)]));
  const data: Buffer[] = [];
  let offset = 0;
  for (const { name, shape, valueAt } of tensors) {
    head.push(text(name), u32(shape.length), ...shape.map(u64), u32(0), u64(offset));
    const length = shape.reduce((product, size) => product * size);
    const bytes = padded(bytesOf(Float32Array.from({ length }, (_, index) => valueAt(index))));
    data.push(bytes);
    offset += bytes.length;
  }
  writeFileSync(path, Buffer.concat([padded(Buffer.concat(head)), ...data]));
}
