import type { Crop } from "../persona/persona.ts";

export const APP_SCHEME = "studio";
/** The page's one origin. It serves the bundle, library pictures and cached files, and nothing else. */
export const APP_ORIGIN = `${APP_SCHEME}://app`;

/** A stored picture, whole. */
export function blobUrl(hash: string): string {
  return `${APP_ORIGIN}/blob/${hash}`;
}

/** A stored picture, cropped and scaled down to `edge` pixels. */
export function thumbnailUrl(hash: string, { edge, crop }: { edge: number; crop?: Crop }): string {
  const cropQuery = crop ? `&crop=${[crop.x, crop.y, crop.width, crop.height].join()}` : "";
  return `${APP_ORIGIN}/thumbnail/${hash}?edge=${edge}${cropQuery}`;
}

/** A picture in the home's `cache/` folder, by its path within that folder. */
export function cacheUrl(relativePath: string): string {
  return `${APP_ORIGIN}/cache/${relativePath.split(/[\\/]/).map(encodeURIComponent).join("/")}`;
}

export function drawingUrl(path: string): string {
  return `${APP_ORIGIN}/${path}`;
}

/** A small picture of any file in a board's folder. Another `version` makes the page ask again. */
export function boardThumbnailUrl(id: string, key: string, version: number): string {
  return `${APP_ORIGIN}/board/${id}?${new URLSearchParams({ key, version: String(version) })}`;
}
