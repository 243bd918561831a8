import { cpSync, readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { firstHalf, media, writeFolder } from "../electron/board/testing/media.ts";
import { centres, pixelsOf, readCounter, readSheet } from "../electron/board/testing/read-sheet.ts";
import { stuckTools } from "../electron/board/testing/stuck-tools.ts";
import { Library } from "../electron/library/library.ts";
import { assetPath } from "../electron/resources.ts";
import { Studio } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

let studio: Studio;
test.beforeAll(async () => {
  studio = await Studio.launch();
});
test.afterAll(() => studio.dispose());

const button = (name: string | RegExp) => studio.page.getByRole("button", { name, exact: true });
const gallery = (name: "Appearance" | "Vibe") => studio.page.getByRole("region", { name, exact: true });
const pictures = (name: "Appearance" | "Vibe") => gallery(name).getByRole("img");
const lightbox = () => studio.page.getByRole("dialog");
const stored = (id: string) => studio.invoke("persona.load", { id });

async function pick(menu: string, item: RegExp): Promise<void> {
  await button(menu).click();
  await studio.page.getByRole("menuitem", { name: item }).click();
}

async function openBoardOf(name: string, folder?: string): Promise<string> {
  const id = await studio.invoke("persona.create", { draft: { body: { name, content: "" } } });
  await studio.page.getByRole("option", { name }).click();
  await studio.page.getByRole("tab", { name: "Pictures" }).click();
  await expect(button("Choose a folder…")).toBeVisible();
  if (folder) {
    await studio.answerOpenDialog(folder);
    await button("Choose a folder…").click();
  }
  return id;
}

/** Axe in both themes, and a screenshot of each at the smallest and a large size. */
async function review(name: string): Promise<void> {
  await studio.expectAccessible();
  await studio.setSize(900, 600);
  await studio.screenshot(`${name}-small-light`);
  await studio.setTheme("dark");
  await studio.setSize(1600, 1000);
  await studio.screenshot(`${name}-large-dark`);
}

test("a dropped folder shows its stills and the contact sheet of a real clip", async () => {
  const id = await openBoardOf("Sabeline");
  await review("board-empty");
  const folder = join(studio.scratch, "Sabeline's pictures");
  cpSync(assetPath("samples", "sabeline-oru", "board"), folder, { recursive: true });
  await studio.drop([folder], studio.page.getByRole("heading", { name: "Show a model who they are" }));

  await expect(pictures("Appearance")).toHaveCount(2);
  await expect(pictures("Vibe")).toHaveCount(3);
  await expect(studio.page.getByRole("img", { name: /^Contact sheet/ })).toHaveJSProperty(
    "naturalWidth",
    2000,
  );
  await expect(studio.page.getByText("KiB")).toHaveCount(0);
  await review("board");
  await button("Details").click();
  await expect(studio.page.getByRole("meter", { name: "Slots" })).toHaveAttribute("aria-valuetext", "5 of 8");
  const status = JSON.parse((await studio.cli("images", "status", id, "--json")).stdout);
  await expect(studio.page.getByRole("meter", { name: "Payload" })).toHaveAttribute(
    "aria-valuenow",
    String(status.encodedBytes),
  );
  await studio.screenshot("board-details");
  await button("Details").click();

  await button(/^Contact sheet/).click();
  await expect(lightbox().getByRole("img", { name: /^Source/ })).toBeVisible();
  await review("lightbox-sheet");
  await studio.page.keyboard.press("ArrowLeft");
  await expect(lightbox().getByRole("img", { name: "Source of night-watch.jpg" })).toBeVisible();
  await review("lightbox-still");
  await studio.page.keyboard.press("Escape");

  const moodBoard = join(studio.scratch, "mood.png");
  await studio.answerSaveDialog(moodBoard);
  await pick("Export board", /mood-board PNG/);
  await expect(studio.page.getByText("Exported mood.png")).toBeVisible();
  expect(await sharp(moodBoard).metadata()).toMatchObject({ format: "png", width: 2000 });
  await studio.answerOpenDialog(studio.scratch);
  await pick("Export board", /labelled images/);
  await expect(studio.page.getByText("Exported Sabeline image board")).toBeVisible();
  expect(readdirSync(join(studio.scratch, "Sabeline image board"))).toContain(
    "4-vibe-sheet-safe-by-morning.jpg",
  );
});

test("the lightbox zooms, times each tile, and turns a frame into the portrait", async () => {
  const folder = await writeFolder(join(studio.scratch, "counter"), { "count.mp4": "anamorphic.mp4" });
  const id = await openBoardOf("Counter", folder);
  await button("Contact sheet of count.mp4").click();
  const source = lightbox().getByRole("region", { name: "Source" });
  const firstFrame = await source.getByRole("img").getAttribute("src");
  await button("Frame 8, at 0:01.50").click();
  await expect(lightbox().getByText("512 × 288 · at 0:01.50")).toBeVisible();
  expect(await source.getByRole("img").getAttribute("src")).not.toBe(firstFrame);

  const width = async () => (await source.getByRole("img").boundingBox())?.width ?? 0;
  const fitted = await width();
  await source.getByRole("button", { name: "Zoom in" }).click();
  await expect.poll(width).toBeGreaterThan(fitted * 1.2);

  await button("Use frame as portrait").click();
  const portraitRef = async () => (await stored(id)).draft.body.media?.portrait?.ref;
  await expect.poll(portraitRef).toBeTruthy();
  const library = await Library.open(studio.home);
  const portrait = sharp(await library.blobs.read(await portraitRef()));
  expect(await portrait.metadata()).toMatchObject({ width: 512, height: 288 });
  expect(await readCounter(portrait)).toBe(45);

  const saved = join(studio.scratch, "sheet.jpg");
  await studio.answerSaveDialog(saved);
  await button("Save sheet…").click();
  await expect(studio.page.getByText("Saved sheet.jpg")).toBeVisible();
  expect(await readSheet(saved)).toEqual(centres(60));

  await button("Copy sheet").click();
  await expect(studio.page.getByText("Copied to the clipboard")).toBeVisible();
  await button("Close").click();
  const pasted = studio.page.evaluate(
    () =>
      new Promise((resolve) => {
        const measure = async (event: ClipboardEvent) => {
          event.stopPropagation();
          resolve((await createImageBitmap(event.clipboardData.files[0])).width);
        };
        window.addEventListener("paste", measure, { once: true, capture: true });
      }),
  );
  await studio.page.evaluate(() => undefined);
  await studio.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
  expect(await pasted).toBe(2000);
});

test("pictures dropped on a gallery are copied into a folder made for them", async () => {
  const id = await openBoardOf("桜井 ゆき");
  const loose = await writeFolder(join(studio.scratch, "loose"), {
    "顔.PNG": "alpha.png",
    "sprite.png": "pixel-art.png",
    "notes.txt": Buffer.from("words"),
  });
  await studio.drop([join(loose, "顔.PNG"), join(loose, "notes.txt")], gallery("Appearance"));
  await expect(pictures("Appearance")).toHaveAttribute("alt", "顔.PNG");
  await expect(studio.page.getByText("notes.txt was not added")).toBeVisible();
  await studio.drop([join(loose, "sprite.png")], gallery("Vibe"));
  await expect(pictures("Vibe")).toHaveJSProperty("naturalWidth", 1024);

  const { imagesDir } = await stored(id);
  await expect(studio.page.getByTitle(imagesDir)).toHaveText("Image boardIn your library");
  expect(readFileSync(join(imagesDir, "appearance", "顔.PNG"))).toEqual(readFileSync(join(loose, "顔.PNG")));
  await pictures("Appearance").click({ button: "right" });
  await studio.page.getByRole("menuitem", { name: "Use as portrait" }).click();
  await expect.poll(async () => (await stored(id)).draft.body.media?.portrait?.mime).toBe("image/png");

  await studio.inMain(({ shell }) => {
    shell.showItemInFolder = (path) => Object.assign(globalThis, { revealed: path });
  });
  await pick("Folder actions", /Reveal/);
  await expect.poll(() => studio.inMain(() => globalThis.revealed)).toBe(imagesDir);

  await pick("Folder actions", /Clear/);
  await expect(button("Choose a folder…")).toBeVisible();
  await studio.page.locator("[data-toasts]").getByRole("button", { name: "Undo" }).last().click();
  await expect(pictures("Vibe")).toHaveCount(1);
});

test("large photos and sheets keep their colours, whichever encoder takes them", async () => {
  const colour = [200, 60, 40];
  const photo = () =>
    sharp({ create: { width: 2400, height: 1800, channels: 3, background: `rgb(${colour})` } });
  const folder = await writeFolder(join(studio.scratch, "colours"), {
    "a-turned.jpg": await photo().withMetadata({ orientation: 6 }).withIccProfile("srgb").jpeg().toBuffer(),
    "b-bare.jpg": await photo().jpeg().toBuffer(),
    "c-wide-gamut.jpg": await photo().withIccProfile("p3").jpeg().toBuffer(),
    "d.mp4": "h264.mp4",
    "e.gif": "animated.gif",
  });
  const id = await openBoardOf("Colours", folder);
  await expect(pictures("Vibe")).toHaveCount(5);
  const { files } = await studio.invoke("board.load", { id, refresh: false });
  const images = await Promise.all(files.map(({ path }) => pixelsOf(sharp(path))));
  expect(images.map(({ width }) => width)).toEqual([768, 1024, 1024, 1600, 1600]);
  const near = (rgb: number[]) => rgb.map((value) => expect.closeTo(value, -1));
  expect(images.slice(0, 3).map(({ at }) => at(300, 300))).toEqual(Array(3).fill(near(colour)));
  // The test pattern's first bar is red.
  const [red, , blue] = images[3].at(8, 168);
  expect(red - blue).toBeGreaterThan(200);
});

test("each file that is left out has its reason, and so has a missing folder", async () => {
  test.skip(process.platform === "win32", "Making a link needs a privilege there.");
  const folder = await writeFolder(join(studio.scratch, "صور ليلى"), {
    "appearance/bomb &amp;.png": "pixel-bomb.png",
    "appearance/صورة طويلة جدا للوجه في ضوء الصباح الباكر قرب الميناء القديم.jpg": "small.jpg",
    "a-song.mp4": "audio-only.mp4",
    "b-download.mp4": await firstHalf("h264.mp4"),
    "c-film.mp4": "too-long.mp4",
    "e 夕暮れの港と灯台のとても長いファイル名の写真.png": "alpha.png",
    "f.png": "pixel-art.png",
    "g.jpg": "small.jpg",
    "h.jpg": "small.jpg",
    "meme.bmp": Buffer.from("BM"),
  });
  symlinkSync(await media("small.jpg"), join(folder, "d-link.jpg"));
  await openBoardOf("ليلى", folder);
  const row = (name: string) => studio.page.getByRole("listitem").filter({ hasText: name }).last();
  await expect(row("bomb &amp;.png")).toContainText("too many pixels");
  await expect(row("a-song.mp4")).toContainText("only audio");
  await expect(row("b-download.mp4")).toContainText("cut off");
  await expect(row("c-film.mp4")).toContainText("too long");
  await expect(row("d-link.jpg")).toContainText("links are not followed");
  await expect(button("Put h.jpg on the board")).toBeVisible();
  await expect(studio.page.getByText("meme.bmp")).toBeVisible();
  await expect(studio.page.getByRole("progressbar")).toBeHidden();
  await review("board-faults");
  await studio.setSize(900, 600);
  await button("4 not sent").click();
  await expect(row("bomb &amp;.png")).toBeInViewport({ ratio: 1 });
  await gallery("Appearance").getByRole("button", { name: "Swap for g.jpg" }).click();
  await expect(gallery("Vibe").getByRole("img", { name: "g.jpg" })).toBeVisible();

  renameSync(folder, `${folder} moved`);
  // The check that follows the swap may notice first, and then there is no button to press.
  await button("Refresh").evaluateAll((buttons) => buttons[0]?.click());
  await expect(studio.page.getByText("The folder is missing")).toBeVisible();
  await review("board-missing");
  await studio.answerOpenDialog(`${folder} moved`);
  await button("Find the folder…").click();
  await expect(pictures("Appearance")).toHaveCount(1);
});

test("a stuck ffmpeg holds up no still, can be cancelled, and does not outlive the app", async () => {
  test.skip(process.platform === "win32", "The stand-in for ffmpeg is a shell script.");
  const tools = await stuckTools(join(studio.scratch, "tools"));
  const id = await openBoardOf("Patience");
  await studio.command("settings");
  await studio.page.getByRole("dialog").getByRole("tab", { name: "Image board" }).click();
  await button("Empty the cache").click();
  await expect(studio.page.getByText("The cache is empty")).toBeVisible();
  await studio.answerOpenDialog(studio.scratch);
  await studio.page.getByRole("dialog").getByRole("button", { name: "Choose a folder…" }).click();
  await expect(studio.page.getByText("Clips need ffmpeg, which is missing")).toBeVisible();
  await studio.answerOpenDialog(tools.folder);
  await studio.page.getByRole("dialog").getByRole("button", { name: "Choose a folder…" }).click();
  await expect(button("Use the bundled ones")).toBeVisible();
  await review("board-settings");
  await button("Close").click();

  const folder = await writeFolder(join(studio.scratch, "slow"), {
    "a.mp4": "sdr.mov",
    "b.jpg": "small.jpg",
  });
  await studio.drop([folder], gallery("Vibe"));
  await expect(pictures("Vibe")).toHaveAttribute("alt", "b.jpg");
  await expect(studio.page.getByRole("progressbar")).toHaveAttribute("aria-valuetext", "1 of 2");
  await review("board-building");
  await expect.poll(() => tools.running().length).toBe(1);
  await button("Cancel").click();
  await expect(studio.page.getByText("Cancelled before it was ready")).toBeVisible();
  await expect.poll(tools.running).toEqual([]);

  await button("Refresh").click();
  await expect.poll(() => tools.running().length).toBe(1);
  await studio.restart();
  await expect.poll(tools.running).toEqual([]);

  studio.invoke("board.load", { id, refresh: true }).catch(() => "The app is killed before it answers.");
  await expect.poll(() => tools.running().length).toBe(1);
  await studio.kill();
  await expect.poll(tools.running).toEqual([]);
});
