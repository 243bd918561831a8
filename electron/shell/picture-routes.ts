import { readFile } from "node:fs/promises";
import { join } from "node:path";
import pLimit from "p-limit";
import { z } from "zod";
import { checkedPicture } from "../../codecs/carriers/picture.ts";
import { type Crop, crop } from "../../shared/persona/persona.ts";
import { blobHash } from "../../shared/stored-schema.ts";
import { writeDurably } from "../files/durable-files.ts";
import type { ShellContext } from "./context.ts";
import type { PictureRoutes, Served } from "./protocol.ts";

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

export function pictureRoutes(context: ShellContext): PictureRoutes {
  const { home, library, imaging, log } = context;
  // A shelf asks for many at once, and a second picture worker would cost a core and 200 MiB.
  const oneAtATime = pLimit(1);

  async function thumbnail(hash: string, options: { edge: number; crop?: Crop }): Promise<Uint8Array> {
    // The name starts with the blob's hash, which is how deleting for good finds it.
    const name = [hash, options.edge, ...Object.values(options.crop ?? {})].join("_");
    const path = join(home, "cache", "thumbnails", `${name}.webp`);
    return readFile(path).catch(async () => {
      const bytes = await oneAtATime(async () => imaging.thumbnail(await library.blobs.read(hash), options));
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
