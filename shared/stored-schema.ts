/** Building blocks for the schemas of everything that the library stores. */
import { z } from "zod";

/** SHA-256 of a blob's bytes, which is also its name in the library. Blobs are found by this very schema. */
export const blobHash = z.string().regex(/^[0-9a-f]{64}$/);

/** Keeps the keys that a later release or a person added. The type leaves them out, so typos stay errors. */
export function stored<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape> {
  return z.looseObject(shape) as unknown as z.ZodObject<Shape>;
}

/** A copy of `value` with `change` applied to each blob that `schema` says it names. */
export function mapBlobs<Value>(
  schema: z.core.$ZodType,
  value: Value,
  change: (hash: string) => string,
): Value {
  if (value === undefined || value === null) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (schema === blobHash) return change(value as string) as Value;
  if ("innerType" in def) return mapBlobs(def.innerType, value, change);
  if (def.type === "array")
    return (value as unknown[]).map((item) => mapBlobs(def.element, item, change)) as Value;
  if (def.type !== "object" && def.type !== "record") return value;
  const members = Object.entries(value).map(([key, member]) => {
    const inner = def.type === "record" ? def.valueType : Object.hasOwn(def.shape, key) && def.shape[key];
    return [key, inner ? mapBlobs(inner, member, change) : member];
  });
  return Object.fromEntries(members);
}

export function blobsIn(schema: z.core.$ZodType, value: unknown): Set<string> {
  const hashes = new Set<string>();
  mapBlobs(schema, value, (hash) => {
    hashes.add(hash);
    return hash;
  });
  return hashes;
}
