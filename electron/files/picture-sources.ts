import { createReadStream } from "node:fs";
import { attempt } from "es-toolkit";
import { StudioError } from "../../shared/studio-error.ts";

const MAX_PORTRAIT_BYTES = 50 * 2 ** 20;
const DOWNLOAD_SECONDS = 30;
const SCHEMES = ["https:", "http:", "data:"];

export async function readWithinLimit(chunks: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<Uint8Array> {
  const read: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_PORTRAIT_BYTES) {
      throw new StudioError("too_large", `A portrait may be at most ${MAX_PORTRAIT_BYTES / 2 ** 20} MiB.`);
    }
    read.push(chunk);
  }
  return Buffer.concat(read);
}

export function readPicture(path: string): Promise<Uint8Array> {
  return readWithinLimit(createReadStream(path));
}

export async function downloadPicture(address: string): Promise<Uint8Array> {
  const [, url] = attempt(() => new URL(address));
  if (!url || !SCHEMES.includes(url.protocol)) {
    throw new StudioError(
      "not_a_url",
      "Only a web address, one that starts with https:// or http://, can be loaded.",
    );
  }
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_SECONDS * 1000) });
    if (response.ok) return await readWithinLimit(response.body ?? []);
    await response.body?.cancel();
    throw new StudioError(
      "download_failed",
      `${url.host} answered ${response.status} ${response.statusText}.`,
    );
  } catch (error) {
    if (error instanceof StudioError) throw error;
    const isTimeOut = error instanceof Error && error.name === "TimeoutError";
    const cause = isTimeOut ? `took more than ${DOWNLOAD_SECONDS} seconds` : "could not be reached";
    throw new StudioError("download_failed", `${url.host || "The address"} ${cause}.`, { cause: error });
  }
}
