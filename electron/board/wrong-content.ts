/** Says what a file really is, when it is not what its extension promises. */
import { pictureInfo } from "../../codecs/carriers/picture.ts";
import { StudioError } from "../../shared/studio-error.ts";

const MATROSKA = "\x1a\x45\xdf\xa3";
const FIRST_ATOMS = ["ftyp", "moov", "mdat", "wide"];
const HEIF = /^ftyp(hei[cx]|mif1)/;

export function isClipContainer(head: Buffer): boolean {
  return head.toString("latin1", 0, 4) === MATROSKA || FIRST_ATOMS.includes(head.toString("latin1", 4, 8));
}

export function notAPicture(head: Buffer): StudioError {
  const refusal = (reason: string): StudioError => new StudioError("not_a_picture", reason);
  if (HEIF.test(head.toString("latin1", 4, 12))) {
    return refusal("This is a HEIC photo under another name. Convert it to JPEG.");
  }
  return isClipContainer(head)
    ? refusal("This is a clip with a picture's name. Rename it to end in .mp4, .mov or .webm.")
    : refusal("This is not a PNG, JPEG, WebP or GIF picture.");
}

export function notAClip(head: Buffer): StudioError {
  if (/^\s*(#EXTM3U|ffconcat|\[playlist\])/i.test(head.toString("utf8", 0, 32))) {
    return new StudioError("playlist", "This is a playlist that points at other files, not a video.");
  }
  return new StudioError(
    "video_unreadable",
    pictureInfo(head)
      ? "This is a picture with a clip's name. Rename it to end in .png, .jpg or .webp."
      : "This is not a playable MOV, MP4 or WebM clip.",
  );
}
