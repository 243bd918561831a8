import { isNil, isPlainObject, omitBy } from "es-toolkit";
import { z } from "zod";
import { failure } from "./failures.ts";

interface Json<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

export const personaParams = z.object({ id: z.string().describe("A persona's id, or the start of it") });
export const lorebookParams = z.object({ id: z.string().describe("A lorebook's id, or the start of it") });

function json<Schema extends z.ZodType>(description: string, schema: Schema): Json<Schema> {
  return { description, content: { "application/json": { schema } } };
}

/** Python's and Go's clients write an unset field as `null`, so that counts as leaving it out. */
export function jsonBody<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): Json<z.ZodType<z.output<Schema>>> & { required: true } {
  const withoutNulls = (body: unknown): unknown => (isPlainObject(body) ? omitBy(body, isNil) : body);
  return { required: true, ...json(description, z.preprocess(withoutNulls, schema)) };
}

export const refusal = json("Refused or failed; the message says why", failure);

export function answers<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { 200: Json<Schema>; "4XX": typeof refusal } {
  return { 200: json(description, schema), "4XX": refusal };
}
