import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { median, range, sumBy } from "es-toolkit";
import pLimit from "p-limit";
import sharp from "sharp";
import { phoneProfile, withProfile } from "../../electron/board/testing/colour-profiles.ts";
import { mediaBytes, writeFolder } from "../../electron/board/testing/media.ts";
import {
  centres,
  meanDifference,
  pixelsOf,
  readCounter,
  readSheet,
} from "../../electron/board/testing/read-sheet.ts";
import { localImaging } from "../../electron/imaging/imaging.ts";
import { prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import { report, timed } from "../support/bench.ts";
import { box, openByName } from "../support/editor.ts";
import { Studio } from "../support/studio.ts";
import { keystrokeToPaint, percentile } from "./windows.ts";

const run = promisify(execFile);
const ROUNDS = 5;
const PHOTOS = Object.fromEntries(range(1, 9).map((n) => [`${n}.jpg`, `photo-${n}.jpg`]));
const LONG_CLIP = "bench-10min-720p.mp4";
const TILE = "scale=400:400:force_original_aspect_ratio=decrease";

let scratch: string;
let studio: Studio;
test.beforeEach(async () => {
  scratch = mkdtempSync(join(tmpdir(), "board-bench-"));
  studio = await Studio.launch();
});
test.afterEach(async () => {
  await studio.dispose();
  rmSync(scratch, { recursive: true, force: true });
});

/** A persona with a folder of `files`. Nothing is built until `load`. */
async function boardOf(name: string, files: Record<string, string | Uint8Array>, content = "") {
  const folder = await writeFolder(join(scratch, name), files);
  const id = await studio.invoke("persona.create", { draft: { body: { name, content } } });
  await studio.answerOpenDialog(folder);
  await studio.invoke("board.setFolder", { id });
  await studio.invoke("board.emptyCache");
  return { id, folder, load: () => studio.invoke("board.load", { id, refresh: false }) };
}

/** The photos, labelled as a phone labels its own. */
async function displayP3Photos(): Promise<Record<string, Buffer>> {
  const labelled = Object.entries(PHOTOS).map(async ([name, recipe]) => [
    name,
    withProfile(await mediaBytes(recipe), phoneProfile()),
  ]);
  return Object.fromEntries(await Promise.all(labelled));
}

/** Starts the app anew, and lets its start-up work end. */
async function restart(): Promise<void> {
  await studio.restart();
  await setTimeout(1000);
}

/** From the page's request to the finished board, timed in the page. */
async function timedLoad(id: string): Promise<number> {
  return studio.page.evaluate(async (id) => {
    const start = performance.now();
    await window.studio.invoke("board.load", { id, refresh: false });
    return performance.now() - start;
  }, id);
}

/** A first build: an empty cache, and no imaging process yet. */
async function firstBuildMs(id: string): Promise<number> {
  await studio.invoke("board.emptyCache");
  await restart();
  return timedLoad(id);
}

/** The median of each measurement. They take turns, so that a slow minute slows them all. */
async function inTurns(...measurements: (() => Promise<number>)[]): Promise<number[]> {
  const times = measurements.map((): number[] => []);
  for (const _ of range(ROUNDS))
    for (const [index, measure] of measurements.entries()) times[index].push(await measure());
  return times.map(median);
}

/** What a skilled user would run: a seek for each tile, two at a time, in the system's ffmpeg. */
function tenSeeks(path: string, seconds: number): Promise<unknown> {
  return pLimit(2).map(range(10), (tile) => {
    const input = ["-ss", String((seconds * (tile + 0.5)) / 10), "-i", path];
    const output = ["-frames:v", "1", "-vf", TILE, "-y", join(scratch, `${tile}.jpg`)];
    // With both cores in use, one thread each is faster than ffmpeg's own choice.
    return run("ffmpeg", ["-nostdin", "-v", "error", "-threads", "1", ...input, ...output]);
  });
}

/** The plain way to make a short clip's sheet: one thread decodes every frame, in the system's ffmpeg. */
function fullDecode(path: string, seconds: number): Promise<unknown> {
  const filters = [
    "setpts=PTS-STARTPTS",
    `tpad=stop_mode=clone:stop_duration=${seconds / 10}`,
    `fps=10/${seconds}:start_time=${seconds / 20}:round=near:eof_action=pass`,
    `${TILE},setsar=1,tile=5x2`,
  ];
  const input = ["-nostdin", "-v", "error", "-threads", "1", "-filter_threads", "1", "-i", path];
  const output = ["-vf", filters.join(), "-frames:v", "1", "-threads", "1", "-y", join(scratch, "full.png")];
  return run("ffmpeg", [...input, ...output]);
}

const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

for (const { name, seconds, goal, baseline, against } of [
  { name: LONG_CLIP, seconds: 600, goal: 1.6, baseline: tenSeeks, against: "ten seeks" },
  { name: "bench-8s-1080p.mp4", seconds: 8, goal: 1.4, baseline: fullDecode, against: "a full decode" },
]) {
  test(`the sheet of ${name}`, async () => {
    const { id, folder, load } = await boardOf("Clip", { [name]: name });
    const [ours, theirs] = await inTurns(
      () => firstBuildMs(id),
      () => timed(() => baseline(join(folder, name), seconds)),
    );
    const [sheet] = (await load()).files;
    const frames = centres(seconds * 30);
    expect(await readSheet(sheet.path)).toEqual(frames.map((frame) => frame % 250));
    expect(sheet.timestamps).toEqual(frames.map((frame) => expect.closeTo(frame / 30, 2)));
    if (baseline === tenSeeks) {
      const sought = await Promise.all(
        range(10).map((tile) => readCounter(sharp(join(scratch, `${tile}.jpg`)))),
      );
      expect(sought).toEqual(frames.map((frame) => frame % 250));
    }
    const detail = `studio ${ms(ours)}; ${against} ${ms(theirs)}`;
    report(`Speed-up of ${name} over ${against}`, theirs / ours, { atLeast: goal }, { detail });
  });
}

const nativeStill = async (path: string) => localImaging.boardStill(await readFile(path), { lossy: true });

/** A mean over blocks of pixels, in which JPEG's noise cancels out and a shift of colour does not. */
async function colourDistance(one: string | Uint8Array, other: string | Uint8Array): Promise<number> {
  const [a, b] = await Promise.all([one, other].map((picture) => pixelsOf(sharp(picture).resize(128))));
  return meanDifference(a.data, b.data);
}

for (const [kind, files] of [
  ["photos", async () => PHOTOS],
  ["photos in Display P3", displayP3Photos],
] as const) {
  test(`eight ${kind}, and the same folder after a restart`, async () => {
    const { id, folder, load } = await boardOf("Photos", await files());
    const paths = readdirSync(folder).map((name) => join(folder, name));
    const [ours, native, reopened] = await inTurns(
      () => firstBuildMs(id),
      () => timed(() => Promise.all(paths.map(nativeStill))),
      // The first call after a start, so it includes loading the board's code.
      () => restart().then(() => timedLoad(id)),
    );
    const { files: stills } = await load();
    expect(stills).toMatchObject(Array(8).fill({ status: "loaded", width: 1024, height: 768 }));
    for (const { path, source } of stills)
      expect(await colourDistance(path, (await nativeStill(source)).bytes)).toBeLessThan(2);

    const detail = `studio ${ms(ours)}; native ${ms(native)}`;
    report(`Eight 12 MP ${kind}, against native sharp`, ours / native, { atMost: 1.5 }, { detail });
    const share = (100 * reopened) / ours;
    report("Reopening, against the first build", share, { atMost: 2 }, { unit: "%", detail: ms(reopened) });
  });
}

test("typing while a board builds", async () => {
  const files = { ...PHOTOS, "0.mp4": LONG_CLIP, "00.mp4": "bench-8s-1080p.mp4" };
  const { load } = await boardOf("Busy", files, prose(seededRandom(1), 2000));
  await openByName(studio, "Busy");
  await box(studio, "Text").press("ControlOrMeta+End");
  const type = () => keystrokeToPaint(studio.page, [..."the heron waits by the reeds and {{user}} rows "]);
  await type();

  const [idle, busy] = [[], []];
  for (const _ of range(5)) {
    idle.push(...(await type()));
    let isTyping = true;
    const building = (async () => {
      while (isTyping) await load().then(() => studio.invoke("board.emptyCache"));
    })();
    busy.push(...(await type()));
    isTyping = false;
    await building;
  }
  const [quiet, loaded] = [idle, busy].map((delays) => percentile(delays, 0.95));
  const detail = `${busy.length} keys; building ${ms(loaded)}; idle ${ms(quiet)}`;
  report("Keystroke to paint at p95 while building, against idle", loaded / quiet, { atMost: 2 }, { detail });
});

/** The resident memory of a process and all its descendants. */
async function treeMiB(root: number): Promise<number> {
  const { stdout } = await run("ps", ["-A", "-o", "pid=,ppid=,rss="]);
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const below = (pid: number) =>
    sumBy(
      rows.filter((row) => row[1] === pid),
      ([child, , kib]) => kib + below(child),
    );
  return (rows.find(([pid]) => pid === root)[2] + below(root)) / 1024;
}

test("memory against a clip's length", async () => {
  test.skip(process.platform === "win32", "Memory is read with ps.");
  const growth = [];
  for (const name of ["bench-1min-720p.mp4", LONG_CLIP]) {
    const { load } = await boardOf(name, { [name]: name });
    await restart();
    const { pid } = studio.app.process();
    const samples = [await treeMiB(pid)];
    let isBuilding = true;
    const building = load().finally(() => (isBuilding = false));
    while (isBuilding) samples.push(await treeMiB(pid));
    expect((await building).files[0].status).toBe("loaded");
    growth.push(Math.max(...samples) - samples[0]);
  }
  const [short, long] = growth;
  const detail = `ten minutes ${long.toFixed(0)} MiB; one minute ${short.toFixed(0)} MiB`;
  report(
    "Peak memory added by a ten-minute clip, against a one-minute one",
    long / short,
    { atMost: 1.25 },
    { detail },
  );
});
