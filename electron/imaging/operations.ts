/** What `Imaging` can do. Arguments and results are plain data, because they may cross to another process. */

export { boardStill, referenceJpeg } from "./board-still.ts";
export { drawCard } from "./card-art.ts";
export { contactSheet } from "./contact-sheet.ts";
export { moodBoard } from "./mood-board.ts";
export { palette } from "./palette.ts";
export { portraitPng, thumbnail } from "./portrait.ts";
