import { mkdirSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { scratchFolder } from "../../library/testing/scratch-library.ts";

/** A real folder of plain pictures. Each is a pixel wider than the last, which tells them apart on the wire. */
export async function boardFolder(...names: string[]) {
  const folder = scratchFolder();
  mkdirSync(join(folder, "appearance"));
  for (const [index, name] of names.entries()) {
    await sharp({
      create: { width: 1500 + index, height: 300, channels: 3, background: { r: 40 * index, g: 90, b: 90 } },
    })
      .withExif({ IFD0: { Copyright: "PRIVATE-EXIF" } })
      .toFile(join(folder, name));
  }
  return folder;
}
