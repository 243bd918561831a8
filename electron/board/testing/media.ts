/**
 * Test media, made on demand with the system's ffmpeg and cached by recipe. Every clip carries its frame
 * number in the top eighth of the picture: 16 cells, white for 1, lowest bit on the left.
 */
import { execFile } from "node:child_process";
import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { copyFile, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { appRoot } from "../../resources.ts";

const CACHE = join(appRoot, "node_modules", ".cache", "test-media");

function counter(width, height, fps, seconds, { behind = "", after = "" } = {}) {
  const bits = `color=s=16x2:r=${fps}:d=${seconds},format=gray,geq='255*mod(floor(N/pow(2,X)),2)'`;
  const strip = `${bits},scale=${width}:${Math.floor(height / 16) * 2}:flags=neighbor`;
  const picture = `testsrc2=s=${width}x${height}:r=${fps}:d=${seconds}${behind},format=yuv420p`;
  return `-f lavfi -i ${picture}[a];${strip}[b];[a][b]overlay,format=yuv420p,setsar=1${after}`;
}

const small = (seconds, after = "") => counter(320, 180, 30, seconds, { after });
const X264 = "-c:v libx264 -preset superfast -pix_fmt yuv420p";
const X265 = "-c:v libx265 -preset ultrafast -pix_fmt yuv420p10le -tag:v hvc1 -x265-params log-level=none";
const VPX = "-deadline realtime -cpu-used 8 -b:v 500k";
const LONG_GOP = "-g 250 -keyint_min 250 -sc_threshold 0";
const GRAIN = { behind: ",noise=c0s=6:c0f=t" };
const LOWER_HALF_CLEAR = ",format=yuva420p,geq=lum='p(X,Y)':a='255*lt(Y,H/2)'";
const hdr = (transfer) =>
  `${small(2, `,zscale=tin=bt709:pin=bt709:min=bt470bg:rin=tv:t=${transfer}:p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le`)} ${X265} -color_trc ${transfer} -color_primaries bt2020 -colorspace bt2020nc`;
const still = (source) => `-f lavfi -i ${source} -frames:v 1`;

/** ffmpeg's arguments. `@name` stands for another file of this table. */
const RECIPES = {
  "bench-8s-1080p.mp4": `${counter(1920, 1080, 30, 8, GRAIN)} ${X264} ${LONG_GOP} -b:v 8M`,
  "gop-720p.mp4": `${counter(1280, 720, 30, 9, GRAIN)} -frames:v 250 ${X264} ${LONG_GOP} -b:v 2500k`,
  // In these two the counter wraps at 250.
  "bench-10min-720p.mp4": "-stream_loop 71 -i @gop-720p.mp4 -c copy",
  "bench-1min-720p.mp4": "-stream_loop 6 -i @gop-720p.mp4 -c copy",

  "h264.mp4": `${small(6)} ${X264} -g 30 -movflags +faststart`,
  "h264-100s.mp4": `${counter(128, 80, 30, 100)} ${X264} ${LONG_GOP}`,
  "h264-open-gop.mp4": `${counter(128, 80, 30, 100)} ${X264} -x264-params open-gop=1:keyint=76:scenecut=0:b-adapt=0`,
  "hevc-10bit.mov": `${small(2)} ${X265}`,
  "hevc-open-gop.mov": `${counter(128, 80, 30, 40)} ${X265}:keyint=31:scenecut=0`,
  "vp8.webm": `${small(6)} -c:v libvpx ${VPX} -g 30`,
  "vp9.webm": `${counter(128, 80, 30, 40)} -c:v libvpx-vp9 ${VPX} -g 50`,
  "vp9-alpha.webm": `${small(2, LOWER_HALF_CLEAR)} -c:v libvpx-vp9 ${VPX} -auto-alt-ref 0`,
  "av1.mp4": `${small(2)} -c:v libaom-av1 -usage realtime -cpu-used 8`,
  "prores-4444.mov": `${small(2, LOWER_HALF_CLEAR)} -c:v prores_ks -profile:v 4444 -pix_fmt yuva444p10le`,

  "no-duration.webm": `${counter(128, 80, 30, 40)} -c:v libvpx ${VPX} -g 50 -live 1`,
  // Frames 0 to 59, 90 and 135.
  "vfr.mp4": `${small(6, ",select='lt(t,2)+not(mod(n,45))'")} -fps_mode vfr ${X264} -bf 0`,
  "anamorphic.mp4": `${counter(352, 288, 30, 2, { after: ",setsar=16/11" })} ${X264}`,
  "wide.h264": `-f lavfi -i color=red:s=320x180:d=1 ${X264} -bf 0`,
  "tall.h264": `-f lavfi -i color=red:s=180x320:d=1 ${X264} -bf 0`,
  "three-frames.mp4": `${counter(320, 180, 2, 1.5)} ${X264}`,
  "one-frame.mp4": `${small(2)} -frames:v 1 ${X264}`,
  "long-audio.mp4": `${small(2)} -f lavfi -i sine=d=10 ${X264} -c:a aac`,
  "long-audio.webm": `${small(2)} -f lavfi -i sine=d=10 -c:v libvpx ${VPX} -c:a libopus`,
  "late-start.mp4": "-i @h264-100s.mp4 -c copy -output_ts_offset 5",
  // Its first visible frame is 45.
  "edit-list.mp4": "-ss 1.5 -i @h264-100s.mp4 -c copy",
  "fragmented.mp4": "-i @h264-100s.mp4 -c copy -movflags frag_keyframe+empty_moov",
  "index-last.mov": "-i @h264.mp4 -c copy",
  "hdr-pq.mov": hdr("smpte2084"),
  "hdr-hlg.mov": hdr("arib-std-b67"),
  "sdr.mov": `${small(2)} ${X264}`,
  "too-long.mp4": `${counter(128, 80, 30, 11)} -vf setpts=60*PTS -fps_mode vfr ${X264} -bf 0`,
  "animation.mov": `${small(1)} -c:v qtrle`,
  "audio-only.mp4": "-f lavfi -i sine=d=2 -c:a aac",
  "audio-with-cover.mp4":
    "-i @audio-only.mp4 -i @small.jpg -map 0 -map 1 -c copy -disposition:v attached_pic",

  "small.jpg": `${small(1)} -frames:v 1`,
  "photo-12mp.jpg": `${still("mandelbrot=s=1000x750:start_scale=0.02:end_scale=0.01:maxiter=300,trim=end_frame=1,scale=4000:3000,noise=c0s=10")} -q:v 3`,
  "noise.png": still("color=gray:s=1024x1024,noise=alls=100:allf=u"),
  "alpha.png": still("testsrc2=s=512x512,format=rgba,geq=r='p(X,Y)':a='255*lt(hypot(X-256,Y-256),200)'"),
  "pixel-art.png": still("testsrc=s=32x32,format=rgb8"),
  "grey-16bit.png": still("color=s=320x180,format=gray16be"),
  "animated.webp": `${counter(320, 180, 5, 1)} -c:v libwebp_anim`,
  "animated.gif": counter(320, 180, 10, 2),
  "still.gif": `${small(1)} -frames:v 1`,
  "pixel-bomb.png": `${still("color=s=9000x9000:d=0.04,format=gray")} -pix_fmt monob`,
  ...Object.fromEntries(
    [1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`photo-${n}.jpg`, `-i @photo-12mp.jpg -vf hue=h=${n * 40} -q:v 3`]),
  ),
};

/** The path of a generated file. Tests copy it; they never change it. */
export async function media(name: string): Promise<string> {
  const words = RECIPES[name].split(" ");
  const args = [];
  for (const word of words) args.push(word.startsWith("@") ? await media(word.slice(1)) : word);
  const path = join(
    CACHE,
    `${createHash("sha256").update(args.join(" ")).digest("hex").slice(0, 10)}-${name}`,
  );
  if (existsSync(path)) return path;

  await mkdir(CACHE, { recursive: true });
  const unfinished = join(CACHE, `${randomUUID()}-${name}`);
  await promisify(execFile)("ffmpeg", ["-nostdin", "-v", "error", ...args, unfinished]);
  await rename(unfinished, path);
  return path;
}

export async function mediaBytes(name: string): Promise<Buffer> {
  return readFile(await media(name));
}

export async function firstHalf(name: string): Promise<Buffer> {
  const bytes = await mediaBytes(name);
  return bytes.subarray(0, bytes.length >> 1);
}

/** `h264.mp4` with the display matrix that a phone writes, which maps (x, y) to (ax + cy, bx + dy). */
export async function turnedClip([a, b, c, d]: number[]): Promise<Buffer> {
  const bytes = await mediaBytes("h264.mp4");
  const matrix = bytes.indexOf("tkhd") + 44;
  for (const [index, value] of [a, b, 0, c, d].entries()) bytes.writeInt32BE(value << 16, matrix + index * 4);
  return bytes;
}

/** Writes a board's folder. A string names generated media; bytes are written as they are. */
export async function writeFolder(
  folder: string,
  files: Record<string, string | Uint8Array>,
): Promise<string> {
  await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    if (typeof content === "string") await copyFile(await media(content), join(folder, name));
    else await writeFile(join(folder, name), content);
  }
  return folder;
}
