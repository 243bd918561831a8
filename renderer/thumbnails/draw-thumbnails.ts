import { debounce } from "es-toolkit";
import { invoke, onEvent } from "../bridge.ts";

const IDLE_MS = 1000;

let drawer: Worker | undefined;

/** Its heap and the pictures that it decoded go with it. Main asks for one thumbnail at a time. */
const endWhenIdle = debounce(() => {
  drawer?.terminate();
  drawer = undefined;
}, IDLE_MS);

function startDrawer(): Worker {
  const worker = new Worker(new URL("./thumbnail-worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }): void => {
    endWhenIdle();
    void invoke("portrait.thumbnailDrawn", data);
  };
  return worker;
}

/** Draws the thumbnails that main has not cached yet, for as long as the window lives. */
export function drawThumbnails(): void {
  onEvent("thumbnail.wanted", (job) => {
    endWhenIdle.cancel();
    drawer ??= startDrawer();
    drawer.postMessage(job);
  });
}
