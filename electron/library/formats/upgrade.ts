/** Brings stored JSON up to today's format as it is read, whether from a library, a backup or a synced folder. */
import { z } from "zod";
import { fromFormat1 } from "./from-format-1.ts";

type Kind = "record" | "version";

/** Each takes one format to the next, starting from format 1. A new format adds one. */
const STEPS: readonly Record<Kind, (json: unknown) => object>[] = [fromFormat1];

export const LIBRARY_FORMAT = STEPS.length + 1;
export const SCHEMA_VERSION = String(LIBRARY_FORMAT);

/** Format 1 did not mark its versions. */
const marked = z.object({ schemaVersion: z.coerce.number().int().min(1).default(1) });

export function formatOf(json: unknown): number {
  return marked.parse(json).schemaVersion;
}

export function isNewer(json: unknown): boolean {
  return (marked.safeParse(json).data?.schemaVersion ?? 0) > LIBRARY_FORMAT;
}

/** Throws zod's error when the JSON is not what its format says. */
export function upgraded(kind: Kind, json: unknown): unknown {
  const format = formatOf(json);
  const current = STEPS.slice(format - 1).reduce((older, step) => step[kind](older), json as object);
  return { ...current, schemaVersion: String(Math.max(format, LIBRARY_FORMAT)) };
}
