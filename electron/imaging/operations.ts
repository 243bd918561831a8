/** What `Imaging` can do. Arguments and results are plain data, because they may cross to another process. */
export { drawCard } from "./card-art.ts";
export { palette } from "./palette.ts";
export { portraitPng, thumbnail } from "./portrait.ts";
