import type { ErrorCode } from "./error-codes.ts";

/** A failure that the user can understand and act on. Any other error is a fault of ours. */
export class StudioError extends Error {
  override name = "StudioError";
  /** For callers that react to the kind of failure; people read `message`. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Node's codes, such as `ENOENT`, all start so. */
type SystemCode = `E${Uppercase<string>}`;

export function hasCode(error: unknown, ...codes: (ErrorCode | SystemCode)[]): boolean {
  return codes.some((code) => code === (error as { code?: unknown } | undefined)?.code);
}

const SYSTEM_CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file or folder",
  ENOTDIR: "A file stands where a folder is needed",
  EISDIR: "A folder stands where a file is needed",
  EEXIST: "Something of that name already exists",
  EACCES: "Permission was denied",
  EPERM: "Permission was denied",
  EROFS: "The disk is read-only",
  ENOSPC: "The disk is full",
  EFBIG: "The file is too large for this disk",
  EDQUOT: "The disk quota is used up",
  EBUSY: "Another program is using the file",
  ENAMETOOLONG: "The path is too long",
};

/** The cause in plain words, with system error codes spelt out. */
export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code, path } = error as Error & { code?: string; path?: string };
  const cause = error instanceof StudioError ? undefined : SYSTEM_CAUSES[code ?? ""];
  if (!cause) return error.message;
  return path ? `${cause}: ${path}` : `${cause}.`;
}
