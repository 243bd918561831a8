import sharp, { type Sharp } from "sharp";
import { checkedPicture } from "../../codecs/carriers/picture.ts";
import { LIMITS } from "../../codecs/common/limits.ts";
import { StudioError } from "../../shared/studio-error.ts";

// No picture is opened twice, so libvips's cache would only hold memory.
sharp.cache(false);

/** Runs `work` on a user's picture, turned upright, and puts a decoder's failure in plain words. */
export async function withPicture<Result>(
  bytes: Uint8Array,
  work: (picture: Sharp) => Promise<Result>,
  { animated = false, page = 0 } = {},
): Promise<Result> {
  checkedPicture(bytes);
  try {
    // Cameras and editors write files that draw warnings and still show perfectly well.
    const picture = sharp(bytes, {
      animated,
      page,
      autoOrient: true,
      failOn: "error",
      limitInputPixels: LIMITS.pixels,
    });
    return await work(picture.timeout({ seconds: 60 }));
  } catch (error) {
    if (error instanceof StudioError) throw error;
    throw new StudioError("damaged_picture", "This picture is damaged or cut off.", {
      cause: error,
    });
  }
}
