import { z } from "zod";
import type { CanonicalPersona } from "../../../shared/persona.ts";
import type { Boards } from "../../board/boards.ts";
import type { Imaging } from "../../imaging/imaging.ts";
import type { Library } from "../../library/library.ts";
import { failure } from "./failures.ts";

export interface ApiServices {
  library: Library;
  boards: Boards;
  imaging: Imaging;
  env: NodeJS.ProcessEnv;
}

interface Json<Schema> {
  description: string;
  content: { "application/json": { schema: Schema } };
}

export const personaParams = z.object({ id: z.string().describe("A persona's id, or the start of it") });

export function json<Schema extends z.ZodType>(description: string, schema: Schema): Json<Schema> {
  return { description, content: { "application/json": { schema } } };
}

export const refusal = json("Refused or failed; the message says why", failure);

export function answers<Schema extends z.ZodType>(
  description: string,
  schema: Schema,
): { 200: Json<Schema>; "4XX": typeof refusal } {
  return { 200: json(description, schema), "4XX": refusal };
}

export async function personaNamed(library: Library, id: string): Promise<CanonicalPersona> {
  return library.get(await library.resolve(id));
}
