// Renders the sample personas' pictures from the drawings beside this file. Needs an ffmpeg with libx264.
// Run: node assets/sample-sources/render.mjs
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";

const samples = join(import.meta.dirname, "../samples");
const board = join(samples, "sabeline-oru/board");
const source = (name) => readFileSync(join(import.meta.dirname, `${name}.svg`), "utf8");
const draw = (svg, scale) => sharp(Buffer.from(svg), { density: 72 * scale });

for (const slug of ["sabeline-oru", "idris-pellam", "sprig"]) {
  await draw(source(slug), 2).webp({ quality: 92 }).toFile(join(samples, slug, "portrait.webp"));
}

const stills = {
  "appearance/face.jpg": "sabeline-oru",
  "appearance/outfit.jpg": "outfit",
  "night-watch.jpg": "night-watch",
  "star-chart.jpg": "star-chart",
};
for (const [file, name] of Object.entries(stills)) {
  await draw(source(name), 1.5).jpeg({ quality: 88, chromaSubsampling: "4:4:4" }).toFile(join(board, file));
}

/** A boat comes in while night turns to morning; `t` runs from 0 to 1. */
function clipFrame(t) {
  const style = `
    #night { opacity: ${Math.max(0, 1 - 1.8 * t)} }
    #twilight { opacity: ${Math.min(1, 2.2 * (1 - t))} }
    #gloom { opacity: ${0.3 * (1 - t)} }
    #beam { opacity: ${Math.max(0, 1 - 1.3 * t) * (0.75 + 0.25 * Math.cos(t * 25))} }
    #sun { transform: translate(0px, ${-220 * t * t}px) }
    #boat { transform: translate(${360 * t}px, ${3 * Math.sin(t * 20)}px) }
    #swell { transform: translate(${-110 * t}px, 0px) }`;
  return draw(source("safe-by-morning").replace("<defs>", `<style>${style}</style><defs>`), 1.5).png().toBuffer();
}

const FRAMES = 144;
const frames = await Promise.all(Array.from({ length: FRAMES }, (_, index) => clipFrame(index / (FRAMES - 1))));
const encode = "-v error -y -f image2pipe -r 24 -i - -c:v libx264 -crf 24 -pix_fmt yuv420p -movflags +faststart";
execFileSync("ffmpeg", [...encode.split(" "), join(board, "safe-by-morning.mp4")], { input: Buffer.concat(frames) });
