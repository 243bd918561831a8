import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, test } from "@playwright/test";
import { median, range, sumBy } from "es-toolkit";
import { writeFolder } from "../../electron/board/testing/media.ts";
import { centres, readSheet } from "../../electron/board/testing/read-sheet.ts";
import { localImaging } from "../../electron/imaging/imaging.ts";
import { prose, seededRandom } from "../../electron/library/testing/big-library.ts";
import { report, timed } from "../support/bench.ts";
import { box, openByName } from "../support/editor.ts";
import { Studio } from "../support/studio.ts";
import { keystrokeToPaint, percentile } from "./windows.ts";

const run = promisify(execFile);
const ROUNDS = 3;
const PHOTOS = Object.fromEntries(range(1, 9).map((n) => [`${n}.jpg`, `photo-${n}.jpg`]));
const LONG_CLIP = "bench-10min-720p.mp4";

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
async function boardOf(name: string, files: Record<string, string>, content = "") {
  const folder = await writeFolder(join(scratch, name), files);
  const id = await studio.invoke("persona.create", { draft: { body: { name, content } } });
  await studio.answerOpenDialog(folder);
  await studio.invoke("board.setFolder", { id });
  await studio.invoke("board.emptyCache");
  return { id, folder, load: () => studio.invoke("board.load", { id, refresh: false }) };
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

/** The median of first builds: an empty cache, and no imaging process yet. */
async function firstBuildMs(id: string): Promise<number> {
  const times = [];
  for (const _ of range(ROUNDS)) {
    await studio.invoke("board.emptyCache");
    await restart();
    times.push(await timedLoad(id));
  }
  return median(times);
}

/** The plain way to make a sheet: one thread decodes every frame, in the system's ffmpeg. */
function fullDecode(path: string, seconds: number): Promise<unknown> {
  const filters = [
    "setpts=PTS-STARTPTS",
    `tpad=stop_mode=clone:stop_duration=${seconds / 10}`,
    `fps=10/${seconds}:start_time=${seconds / 20}:round=near:eof_action=pass`,
    "scale=400:400:force_original_aspect_ratio=decrease,setsar=1,tile=5x2",
  ];
  const input = ["-nostdin", "-v", "error", "-threads", "1", "-filter_threads", "1", "-i", path];
  return run("ffmpeg", [
    ...input,
    "-vf",
    filters.join(),
    "-frames:v",
    "1",
    "-threads",
    "1",
    join(scratch, "full.png"),
    "-y",
  ]);
}

const ms = (value: number): string => `${value.toFixed(value < 100 ? 1 : 0)} ms`;

for (const { name, seconds, goal, baselineRounds } of [
  { name: LONG_CLIP, seconds: 600, goal: 25, baselineRounds: 1 },
  { name: "bench-8s-1080p.mp4", seconds: 8, goal: 1.4, baselineRounds: ROUNDS },
]) {
  test(`the sheet of ${name}`, async () => {
    const { id, folder, load } = await boardOf("Clip", { [name]: name });
    const ours = await firstBuildMs(id);
    const [sheet] = (await load()).files;
    expect(await readSheet(sheet.path)).toEqual(centres(seconds * 30).map((frame) => frame % 250));
    expect(sheet.timestamps).toEqual(centres(seconds * 30).map((frame) => expect.closeTo(frame / 30, 2)));

    const times = [];
    for (const _ of range(baselineRounds))
      times.push(await timed(() => fullDecode(join(folder, name), seconds)));
    const detail = `studio ${ms(ours)}; full decode ${ms(median(times))}`;
    report(`Speed-up of ${name} over a full decode`, median(times) / ours, { atLeast: goal }, { detail });
  });
}

test("eight photos, and the same folder after a restart", async () => {
  const { id, folder, load } = await boardOf("Photos", PHOTOS);
  const ours = await firstBuildMs(id);
  const first = await load();
  expect(first.files).toMatchObject(Array(8).fill({ status: "loaded", width: 1024, height: 768 }));

  const native = [];
  const reopened = [];
  const codeLoads = [];
  const folderless = await studio.invoke("persona.create", {
    draft: { body: { name: "None", content: "" } },
  });
  const still = async (name: string) =>
    localImaging.boardStill(await readFile(join(folder, name)), { lossy: true });
  for (const _ of range(ROUNDS)) {
    await restart();
    // The board's code loads with its first call, whatever the folder: that is no part of reopening one.
    codeLoads.push(await timedLoad(folderless));
    reopened.push(await timedLoad(id));
    native.push(await timed(() => Promise.all(readdirSync(folder).map(still))));
  }
  expect(await load()).toEqual(first);

  report(
    "Eight 12 MP photos, against native sharp",
    ours / median(native),
    { atMost: 2 },
    { detail: `studio ${ms(ours)}; native ${ms(median(native))}` },
  );
  report(
    "Reopening, against the first build",
    (100 * median(reopened)) / ours,
    { atMost: 2 },
    { unit: "%", detail: `${ms(median(reopened))}, after ${ms(median(codeLoads))} to load the code` },
  );
});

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
