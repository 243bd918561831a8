import { execFileSync } from "node:child_process";
import { mkdir, readdir, rename, rm, stat, symlink, truncate, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { localImaging } from "../imaging/imaging.ts";
import { boardSettings } from "./board-settings.ts";
import * as cache from "./cache.ts";
import { firstHalf, media, mediaBytes, writeFolder } from "./testing/media.ts";
import { centres, readSheet } from "./testing/read-sheet.ts";
import { scratchBoard } from "./testing/scratch-board.ts";
import { stuckTools } from "./testing/stuck-tools.ts";

vi.mock("./cache.ts", { spy: true });

const onUnix = test.skipIf(process.platform === "win32");
const summary = (board) =>
  board.files.map(({ role, name, status, code }) => [role, name, code ?? status].join(" "));

describe("which files are on a board", () => {
  test("appearance first, then vibe, each by name; a broken file keeps its slot", async () => {
    const { folder, start } = await scratchBoard({
      ...Object.fromEntries(["b", "Z", "a", "10", "2", "c", "d"].map((name) => [`${name}.jpg`, "small.jpg"])),
      "Appearance/z.WEBP": Buffer.from("not a picture"),
      "Appearance/y.png": "alpha.png",
      "Appearance/deeper/x.png": "alpha.png",
      "other/x.png": "alpha.png",
      "._a.jpg": Buffer.from("macOS keeps attributes in these"),
      "notes.txt": Buffer.from("words"),
      "phone.HEIC": Buffer.from("unread"),
    });
    const board = await start().snapshot(folder);
    expect(summary(board)).toEqual([
      "appearance y.png loaded",
      "appearance z.WEBP not_a_picture",
      ...["10", "2", "Z", "a", "b", "c"].map((name) => `vibe ${name}.jpg loaded`),
      "vibe d.jpg count_limit",
    ]);
    expect(board.ignored).toEqual(["phone.HEIC"]);
    expect(board.encodedBytes).toBe(board.files[0].encodedBytes + 6 * board.files[2].encodedBytes);
  });

  test("the hash follows pictures and roles, not names", async () => {
    const { folder, start } = await scratchBoard({ "a.jpg": "small.jpg" });
    const hash = async () => (await start().snapshot(folder)).hash;
    const first = await hash();
    await rename(join(folder, "a.jpg"), join(folder, "b.jpg"));
    expect(await hash()).toBe(first);
    await mkdir(join(folder, "appearance"));
    await rename(join(folder, "b.jpg"), join(folder, "appearance", "b.jpg"));
    expect(await hash()).not.toBe(first);
  });

  test("originals are never touched", async () => {
    const { folder, start } = await scratchBoard({ "a.jpg": "small.jpg", "b.mp4": "h264.mp4" });
    const look = async () =>
      Promise.all(
        (await readdir(folder)).map(async (name) => [name, (await stat(join(folder, name))).ctimeMs]),
      );
    const before = await look();
    expect(summary(await start().snapshot(folder))).toEqual(["vibe a.jpg loaded", "vibe b.mp4 loaded"]);
    expect(await look()).toEqual(before);
  });
});

describe("each fault has its own reason", () => {
  const text = (content: string) => () => Buffer.from(content);
  test.each([
    ["long.mp4", () => "too-long.mp4", /too long/],
    ["song.mp4", () => "audio-only.mp4", /only audio/],
    ["song-with-cover.mp4", () => "audio-with-cover.mp4", /only audio/],
    ["no-index.mov", () => firstHalf("index-last.mov"), /cut off/],
    ["concat.mp4", text("ffconcat version 1.0\nfile real.mp4\n"), /playlist/],
    [
      "hls.mp4",
      text("\uFEFF#EXTM3U\n#EXT-X-TARGETDURATION:6\n#EXTINF:6,\nreal.mp4\n#EXT-X-ENDLIST\n"),
      /playlist/,
    ],
    ["page.mp4", text("<!doctype html><title>Not found</title>"), /not a playable/],
    ["picture.webm", () => "small.jpg", /a picture with a clip's name/],
    ["page.mp4", () => Buffer.from("<html>Not found</html>"), /not a playable/],
    ["clip.jpg", () => "vp8.webm", /a clip with a picture's name/],
    ["iphone.jpg", () => Buffer.from("\0\0\0\x18ftypheic\0\0\0\0mif1heic"), /HEIC/],
    ["codec.mov", () => "animation.mov", /codec \(qtrle\)/],
    ["empty.mp4", text(""), /empty/],
    ["bomb.png", () => "pixel-bomb.png", /too many pixels/],
    ["drawing.png", text('<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'), /not a PNG/],
    ["half.png", () => firstHalf("noise.png"), /cut off/],
  ])("%s", async (name, content, reason) => {
    const { folder, start } = await scratchBoard({ [name]: await content(), "real.mp4": "one-frame.mp4" });
    const { files } = await start().snapshot(folder);
    expect(files.find((file) => file.name === name)).toMatchObject({
      status: "error",
      reason: expect.stringMatching(reason),
      path: null,
    });
    expect(files.find((file) => file.name === "real.mp4").status).toBe("loaded");
  });

  test("a file is too large from one byte past its limit", async () => {
    const { folder, start } = await scratchBoard({
      "a.jpg": "small.jpg",
      "b.jpg": "small.jpg",
      "c.mp4": "h264.mp4",
    });
    await truncate(join(folder, "a.jpg"), 10 * 2 ** 20);
    await truncate(join(folder, "b.jpg"), 10 * 2 ** 20 + 1);
    await truncate(join(folder, "c.mp4"), 256 * 2 ** 20 + 1);
    expect((await start().snapshot(folder)).files.map((file) => file.reason)).toEqual([
      null,
      "This picture is too large: the limit is 10 MiB.",
      "This clip is too large: the limit is 256 MiB.",
    ]);
  });

  onUnix("links and pipes are not opened", async () => {
    const { root, folder, start } = await scratchBoard({});
    await symlink(await media("small.jpg"), join(folder, "a.jpg"));
    await symlink(
      await writeFolder(join(root, "elsewhere"), { "x.jpg": "small.jpg" }),
      join(folder, "appearance"),
    );
    execFileSync("mkfifo", [join(folder, "b.png")]);
    expect(summary(await start().snapshot(folder))).toEqual([
      "appearance appearance folder_unreadable",
      "vibe a.jpg link",
      "vibe b.png not_regular_file",
    ]);
  });

  test.runIf(process.platform === "linux")("a name that is not UTF-8", async () => {
    const { folder, start } = await scratchBoard({});
    await writeFile(Buffer.from(join(folder, "café.jpg"), "latin1"), await mediaBytes("small.jpg"));
    expect((await start().snapshot(folder)).files[0].reason).toMatch(/old text encoding/);
  });

  test("a missing folder, and a file in its place", async () => {
    const { folder, start } = await scratchBoard({ "a.jpg": "small.jpg" });
    expect((await start().snapshot(join(folder, "gone"))).error).toMatch(/folder is missing/);
    expect((await start().snapshot(join(folder, "a.jpg"))).error).toMatch(/not a folder/);
  });

  test("without ffmpeg, stills and cached sheets still show", async () => {
    const { root, home, folder, start } = await scratchBoard({ "a.mp4": "h264.mp4" });
    await start().snapshot(folder);
    await writeFolder(folder, { "b.mp4": "h264.mp4", "c.webm": "vp8.webm", "d.jpg": "photo-12mp.jpg" });
    await boardSettings(home).write({ ffmpegDir: root });
    expect(summary(await start().snapshot(folder))).toEqual([
      "vibe a.mp4 loaded",
      "vibe b.mp4 loaded",
      "vibe c.webm ffmpeg_missing",
      "vibe d.jpg loaded",
    ]);
  });

  onUnix("a hung or crashed tool fails that file alone, and the next start tries again", async () => {
    const files = { "crash.mp4": "h264.mp4", "hang.webm": "vp8.webm", "still.jpg": "small.jpg" };
    const { root, home, folder, start } = await scratchBoard(files);
    const tools = await stuckTools(join(root, "tools"));
    await boardSettings(home).write({ ffmpegDir: tools.folder });
    const codes = async (boards) => (await boards.snapshot(folder)).files.map((file) => file.code);
    expect(await codes(start({ timeoutMs: 3000 }))).toEqual(["crashed", "timed_out", null]);
    expect(tools.running()).toEqual([]);
    await boardSettings(home).write({});
    expect(await codes(start())).toEqual([null, null, null]);
  });
});

onUnix("the user's own ffmpeg gives the same frames", async () => {
  const { home, folder, start } = await scratchBoard({ "a.mp4": "h264-100s.mp4" });
  const ffmpegDir = dirname(execFileSync("sh", ["-c", "command -v ffmpeg"], { encoding: "utf8" }));
  await boardSettings(home).write({ ffmpegDir });
  expect(await readSheet((await start().snapshot(folder)).files[0].path)).toEqual(centres(3000));
});

describe("snapshots and the cache", () => {
  test("a snapshot stands while the folder does, and follows an added, changed or deleted file", async () => {
    const { folder, start } = await scratchBoard({ "a.jpg": "small.jpg" });
    const boards = start();
    const widths = async () => (await boards.withImages(folder)).images.map(({ width }) => width);
    expect(await boards.snapshot(folder)).toBe(await boards.snapshot(`${folder}/`));
    await writeFolder(folder, { "b.png": "alpha.png" });
    expect(await widths()).toEqual([320, 512]);
    await writeFolder(folder, { "b.png": "pixel-art.png" });
    expect(await widths()).toEqual([320, 1024]);
    await rm(join(folder, "a.jpg"));
    expect(await widths()).toEqual([1024]);
  });

  test("an unchanged folder reopens without reading its sources, even the broken ones", async () => {
    const { folder, start } = await scratchBoard({
      "a.jpg": "small.jpg",
      "b.mp4": "h264.mp4",
      "c.mp4": "audio-only.mp4",
    });
    const reads = vi.mocked(cache.contentKey).mockClear();
    const first = await start().snapshot(folder);
    expect(reads).toHaveBeenCalledTimes(3);
    expect(await start({ imaging: null }).snapshot(folder)).toEqual(first);
    expect(reads).toHaveBeenCalledTimes(3);
  });

  test("a change is seen even when size and modification time stay", async () => {
    const { folder, start } = await scratchBoard({ "a.png": "alpha.png" });
    const path = join(folder, "a.png");
    const replace = async (name) => {
      await writeFile(path, await mediaBytes(name));
      await truncate(path, 500_000);
      await utimes(path, 1000, 1000);
      return (await start().snapshot(folder)).files[0].width;
    };
    expect([await replace("alpha.png"), await replace("grey-16bit.png")]).toEqual([512, 320]);
  });

  test("an image that is lost or damaged in the cache is made again", async () => {
    const { folder, start } = await scratchBoard({ "a.jpg": "small.jpg" });
    const boards = start();
    const [{ path, bytes }] = (await boards.withImages(folder)).images;
    await rm(path);
    expect((await boards.withImages(folder)).images[0].bytes).toEqual(bytes);
    await truncate(path, 10);
    expect((await start().withImages(folder)).images[0].bytes).toEqual(bytes);
    expect((await boards.cacheUsage()).images).toBe(1);
    await boards.emptyCache();
    expect(await boards.cacheUsage()).toEqual({ images: 0, bytes: 0 });
  });

  test("a cache past its limit drops what is oldest, which is made again when it is wanted", async () => {
    const { root, home, folder, start } = await scratchBoard({ "a.png": "noise.png" });
    const boards = start({ cacheBytes: 60_000 });
    const [old] = (await start().snapshot(folder)).files;
    const [, fresh] = await Promise.all([
      utimes(old.path, 1000, 1000),
      writeFolder(join(root, "other"), { "b.jpg": "small.jpg" }),
    ]);
    const [kept] = (await boards.snapshot(fresh)).files;
    const left = (await readdir(join(home, "cache", "board"))).map((name) =>
      join(home, "cache", "board", name),
    );
    expect([left.includes(old.path), left.includes(kept.path)]).toEqual([false, true]);
    expect((await start().withImages(folder)).images[0].hash).toBe(old.hash);
  });

  test("files are reported as they become ready, and Cancel keeps those", async () => {
    const { folder, start } = await scratchBoard({ "a.jpg": "small.jpg", "b.mp4": "h264.mp4" });
    const seen = [];
    const boards = start({
      imaging: { ...localImaging, bestJpeg: () => new Promise(() => {}) },
      onProgress(board) {
        seen.push(board.files.map((file) => file.status).join());
        if (board.files[0].status === "loaded") boards.cancel(folder);
      },
    });
    expect(summary(await boards.snapshot(folder))).toEqual(["vibe a.jpg loaded", "vibe b.mp4 cancelled"]);
    expect(seen).toEqual(["pending,pending", "loaded,pending", "loaded,skipped"]);
  });

  test("whoever waits for a build that Refresh replaces gets the whole board", async () => {
    const { folder, start } = await scratchBoard({ "a.mp4": "h264.mp4" });
    const boards = start();
    const [waiting, refreshed] = await Promise.all([boards.snapshot(folder), boards.refresh(folder)]);
    expect(summary(waiting)).toEqual(["vibe a.mp4 loaded"]);
    expect(waiting).toBe(refreshed);
  });
});
