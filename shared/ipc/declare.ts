import { z } from "zod";
import type { ErrorCode } from "../error-codes.ts";

/** A request from the page. Its input is validated in main; `Output` exists only for the compiler. */
export interface Call<Input extends z.ZodType = z.ZodType, Output = unknown> {
  input: Input;
  output?: Output;
}

export function call<Input extends z.ZodType = z.ZodVoid>(
  input?: Input,
): { returns<Output>(): Call<Input, Output> } {
  return { returns: () => ({ input: input ?? (z.void() as z.ZodType as Input) }) };
}

/** Stands for a path that the user dropped, picked or opened. The page never names a path itself. */
export const grantToken = z.uuid();

export interface Grant {
  token: string;
  name: string;
  kind: "file" | "folder";
}

/** Failures cross as values, because Electron keeps nothing of a thrown error but its message. */
export type Outcome<Value> = { ok: true; value: Value } | { ok: false; code: ErrorCode; message: string };
