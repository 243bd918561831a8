import type { ThumbnailJob } from "../../shared/ipc/portrait.ts";

const WHOLE = { x: 0, y: 0, width: 1, height: 1 };

/** A WebP of the upright picture, whose longest side is at most `edge`. */
async function thumbnail({ bytes, edge, crop = WHOLE }: ThumbnailJob): Promise<Uint8Array> {
  const picture = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  const [left, top] = [crop.x * picture.width, crop.y * picture.height];
  const width = Math.min(crop.width * picture.width, picture.width - left);
  const height = Math.min(crop.height * picture.height, picture.height - top);
  const scale = Math.min(1, edge / Math.max(width, height));
  const canvas = new OffscreenCanvas(Math.round(width * scale), Math.round(height * scale));
  // Keeps the picture off the graphics card, from which it would only be read back.
  const pen = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, left, top, width, height, 0, 0, canvas.width, canvas.height);
  picture.close();
  const webp = await canvas.convertToBlob({ type: "image/webp", quality: 0.86 });
  return new Uint8Array(await webp.arrayBuffer());
}

// After a failure main asks sharp, which can also name the cause.
self.onmessage = async ({ data: job }: MessageEvent<ThumbnailJob>): Promise<void> =>
  self.postMessage({ id: job.id, webp: await thumbnail(job).catch(() => undefined) });
