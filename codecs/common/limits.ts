import { StudioError } from "../../shared/studio-error.ts";

const MIB = 1024 * 1024;

/** Each is far above real use. Archives have no size limit: only the entries that are needed are read. */
export const LIMITS = {
  fileBytes: 256 * MIB,
  inflatedChunkBytes: 32 * MIB,
  lineBytes: 16 * MIB,
  pngChunks: 100_000,
  folderEntries: 200_000,
  folderDepth: 12,
  archiveDepth: 3,
  nesting: 200,
  pixels: 64_000_000,
} as const;

export function overLimit(message: string): StudioError {
  return new StudioError("over-limit", message);
}

export function mebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB)} MiB`;
}

export function checkFileSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw overLimit(`The file holds ${mebibytes(bytes)}; the limit is ${mebibytes(LIMITS.fileBytes)}.`);
}
