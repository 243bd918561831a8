import { once } from "es-toolkit";
import { invoke, onEvent } from "../bridge.ts";

const worker = once(() => {
  const drawer = new Worker(new URL("./thumbnail-worker.ts", import.meta.url), { type: "module" });
  drawer.onmessage = ({ data }): void => void invoke("portrait.thumbnailDrawn", data);
  return drawer;
});

/** Draws the thumbnails that main has not cached yet, for as long as the window lives. */
export function drawThumbnails(): void {
  onEvent("thumbnail.wanted", (job) => worker().postMessage(job));
}
