import { readFile } from "node:fs/promises";
import { checkedPicture, pictureInfo } from "../../codecs/carriers/picture.ts";
import { IS_SHARP_WEBASSEMBLY } from "../imaging/sharp-build.ts";
import type { Processed, Tools } from "./processed.ts";
import { shrinkPhoto } from "./shrink-photo.ts";
import { notAPicture } from "./wrong-content.ts";

const ANIMATED = { code: "animated", reason: "This picture is animated; only its first frame is used." };

export async function processStill(path: string, tools: Tools): Promise<Processed> {
  const bytes = await readFile(path);
  if (!pictureInfo(bytes)) throw notAPicture(bytes);
  const header = checkedPicture(bytes);
  const mayMove = header.kind === "GIF" || (header.kind === "WebP" && header.animated);
  const sheet = mayMove ? await tools.imaging.animationSheet(bytes) : undefined;
  if (sheet) return sheet;
  const lossy = header.kind === "JPEG";
  const shrunk =
    lossy && IS_SHARP_WEBASSEMBLY ? await shrinkPhoto({ path, bytes }, header, tools) : undefined;
  tools.signal?.throwIfAborted();
  const still = await (shrunk
    ? tools.imaging.shrunkPhoto(shrunk)
    : tools.imaging.boardStill(bytes, { lossy }));
  return { ...still, timestamps: null, duration: null, ...(header.animated && !mayMove && ANIMATED) };
}
