import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import type { ErrorCode } from "../../shared/error-codes.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";

export const failure = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

const STATUSES: Partial<Record<ErrorCode, ContentfulStatusCode>> = {
  "invalid-input": 400,
  ambiguous: 400,
  unauthorised: 401,
  forbidden: 403,
  "not-found": 404,
  "too-large": 413,
};

const JSON_ADVICE = 'Send the body as JSON, with the header "Content-Type: application/json".';

export function answerFailure(error: Error, context: Context): Response {
  const answer = (code: ErrorCode, status: ContentfulStatusCode): Response =>
    context.json({ error: { code, message: status === 415 ? JSON_ADVICE : messageOf(error) } }, status);
  if (error instanceof StudioError) return answer(error.code, STATUSES[error.code] ?? 422);
  return error instanceof HTTPException ? answer("invalid-input", error.status) : answer("failed", 500);
}
