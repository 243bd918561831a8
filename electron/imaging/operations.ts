/** What `Imaging` can do. Arguments and results are plain data, because they may cross to another process. */

export { animationFrame, animationSheet } from "./animation-sheet.ts";
export { boardStill, referenceJpeg, shrunkPhoto } from "./board-still.ts";
export { drawCard } from "./card-art.ts";
export { drawDesignedCard } from "./designed-card.ts";
export { moodBoard } from "./mood-board.ts";
export { palette } from "./palette.ts";
export { bestJpeg } from "./payload.ts";
export { animatedPortrait, encodedAs, isRefitOf, portraitPng, thumbnail } from "./portrait.ts";
export { drawSheet } from "./sheet-art.ts";
export { unlettered } from "./typeset.ts";
