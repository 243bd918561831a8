import { readFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { asBuffer } from "../../codecs/carriers/bytes.ts";
import { checkedPicture } from "../../codecs/carriers/picture.ts";
import type { ThumbnailJob } from "../../shared/ipc/portrait.ts";
import { type Crop, crop } from "../../shared/persona/persona.ts";
import { blobHash } from "../../shared/stored-schema.ts";
import { writeDurably } from "../files/durable-files.ts";
import type { ShellContext } from "./context.ts";
import type { PictureRoutes, Served } from "./protocol.ts";

type Framing = Pick<ThumbnailJob, "edge" | "crop">;

/** A 12 MP photo fits. Decoded, this many take 64 MB of the page's memory. */
const MOST_PIXELS_FOR_PAGE = 16_000_000;

const thumbnailEdge = z.coerce.number().int().min(1).max(2048);

/** Blobs and caches also hold source files and text, which the page must not get: only pictures pass. */
function asPicture(bytes: Uint8Array): Served {
  return { bytes, type: checkedPicture(bytes).mime };
}

function cropIn(query: URLSearchParams): Crop | undefined {
  if (!query.has("crop")) return undefined;
  const [x, y, width, height] = query.get("crop")?.split(",").map(Number) ?? [];
  return crop.parse({ x, y, width, height });
}

/** Chromium ignores the rotation in a WebP's EXIF, which sharp applies in every export. */
function suitsPage(bytes: Uint8Array): boolean {
  const { kind, width, height } = checkedPicture(bytes);
  return width * height <= MOST_PIXELS_FOR_PAGE && !(kind === "WebP" && asBuffer(bytes).includes("EXIF"));
}

export function pictureRoutes(context: ShellContext): PictureRoutes {
  const { home, library, imaging, thumbnails, log } = context;
  // A shelf asks for many at once, and each holds a whole picture in memory.
  const oneAtATime = pLimit(1);

  async function draw(bytes: Uint8Array, options: Framing): Promise<Uint8Array> {
    const drawn = suitsPage(bytes) && (await thumbnails.draw({ bytes, ...options }));
    return drawn || imaging.thumbnail(bytes, options);
  }

  async function thumbnail(hash: string, options: Framing): Promise<Uint8Array> {
    // The name starts with the blob's hash, which is how deleting for good finds it.
    const name = [hash, options.edge, ...Object.values(options.crop ?? {})].join("_");
    const path = join(home, "cache", "thumbnails", `${name}.webp`);
    return readFile(path).catch(async () => {
      const bytes = await oneAtATime(async () => draw(await library.blobs.read(hash), options));
      await writeDurably(path, bytes).catch((error) => log.error("A thumbnail was not cached", error));
      return bytes;
    });
  }

  return {
    blob: async ([hash]) => asPicture(await library.blobs.read(blobHash.parse(hash))),
    cache: async (segments) => asPicture(await readFile(join(home, "cache", ...segments))),
    drawings: async (segments) => asPicture(await readFile(join(home, "drawings", ...segments))),
    async board([id = ""], query) {
      const { boardThumbnail } = await import("../use-cases/board-pictures.ts");
      return asPicture(await boardThumbnail(context, { id, key: query.get("key") ?? "" }));
    },
    async thumbnail([hash], query) {
      const options = { edge: thumbnailEdge.parse(query.get("edge")), crop: cropIn(query) };
      return asPicture(await thumbnail(blobHash.parse(hash), options));
    },
  };
}
