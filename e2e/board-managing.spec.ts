import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeFolder } from "../electron/board/testing/media.ts";
import { button } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import type { Studio } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

const UNDO = "ControlOrMeta+z";
const region = ({ page }: Studio, name: string) => page.getByRole("region", { name, exact: true });
const shown = (studio: Studio, name: string) => () =>
  region(studio, name)
    .locator("img")
    .evaluateAll((all: HTMLImageElement[]) => all.map(({ alt }) => alt.replace(".jpg", "")).join(" "));
const folderOf = (studio: Studio, name: string, files: string[]) =>
  writeFolder(
    join(studio.scratch, name),
    Object.fromEntries(files.map((file) => [`${file}.jpg`, "small.jpg"])),
  );

async function openPictures(studio: Studio, imagesDir?: string): Promise<string> {
  const [id] = await new Shelf(studio).stock([{ body: { name: "Wren", content: "" }, imagesDir }]);
  await studio.page.getByRole("option", { name: "Wren" }).click();
  await studio.page.getByRole("tab", { name: "Pictures" }).click();
  return id;
}

test("a folder of 1,000 is arranged by keyboard and by drag, with undo, and the doors agree", async ({
  studio,
}) => {
  test.slow();
  const { keyboard } = studio.page;
  const many = Array.from({ length: 992 }, (_, index) => `p${String(index).padStart(3, "0")}`);
  const folder = await folderOf(studio, "many", ["appearance/face", ..."abcdefg", ...many]);
  await studio.cli("images", "status", "--dir", folder);
  await studio.setSize(1400, 1150);
  const id = await openPictures(studio, folder);
  const [appearance, vibe] = [shown(studio, "Appearance"), shown(studio, "Vibe")];
  const file = (name: string) => studio.page.locator(`[data-key="${name}.jpg"]`);
  await expect.poll(vibe).toBe("a b c d e f g");
  await expect(region(studio, "Not on the board").locator("li")).toHaveCount(992);

  await test.step("keyboard", async () => {
    await file("a").focus();
    for (let step = 0; step < 2; step++) await keyboard.press("Alt+ArrowRight");
    await expect.poll(vibe).toBe("b c a d e f g");
    await keyboard.press("Alt+ArrowUp");
    await expect.poll(appearance).toBe("face a");
    await expect(file("a")).toBeFocused();
    await keyboard.press("Delete");
    await expect.poll(vibe).toBe("b c d e f g p000");
    await keyboard.press(UNDO);
    await expect.poll(appearance).toBe("face a");

    await file("p000").focus();
    await keyboard.press("End");
    await expect(file("p991").locator("img")).toHaveJSProperty("naturalWidth", 256, { timeout: 90_000 });
    await keyboard.press("Enter");
    await expect.poll(vibe).toBe("p991 b c d e f");
    await expect(studio.page.getByText("Pushed off the board: g.jpg.")).toBeVisible();
    await expect(file("p990")).toBeFocused();
    await studio.screenshot("board-many");
  });

  await test.step("drag", async () => {
    // Scrolling between the press and the first move would pick up another picture.
    await region(studio, "Appearance").evaluate((gallery) => gallery.scrollIntoView());
    await file("c").dragTo(file("p991"));
    await expect.poll(vibe).toBe("c p991 b d e f");
    await file("b").dragTo(file("appearance/face"));
    await expect.poll(appearance).toBe("b face a");
    await keyboard.press(UNDO);
    await expect.poll(vibe).toBe("c p991 b d e f");
    await keyboard.press("ControlOrMeta+Shift+z");
    await expect.poll(appearance).toBe("b face a");
    await file("f").dragTo(region(studio, "Not on the board").locator("h2"));
    await expect.poll(vibe).toBe("c p991 d e g");
  });

  await test.step("the command line and the file manager", async () => {
    const { files } = JSON.parse((await studio.cli("images", "leave-out", id, "face.jpg", "--json")).stdout);
    const sent = files.slice(0, 8).map(({ name }) => name.replace(".jpg", ""));
    await expect.poll(async () => `${await appearance()} ${await vibe()}`).toBe(sent.join(" "));
    rmSync(join(folder, "b.jpg"));
    await studio.page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await expect.poll(appearance).toBe("a");
  });
});

test("in a folder that the studio made, Remove removes, and undo or Restore brings the file back", async ({
  studio,
}) => {
  const id = await openPictures(studio);
  const vibe = shown(studio, "Vibe");
  const loose = await folderOf(studio, "loose", ["a", "b"]);
  await studio.drop([join(loose, "a.jpg"), join(loose, "b.jpg")], region(studio, "Vibe"));
  await expect.poll(vibe).toBe("a b");
  const { imagesDir } = await studio.invoke("persona.load", { id });

  await button(studio, "Actions for a.jpg").click();
  await studio.page.getByRole("menuitem", { name: "Remove" }).click();
  await expect.poll(vibe).toBe("b");
  expect(existsSync(join(imagesDir, "a.jpg"))).toBe(false);
  await studio.page.keyboard.press(UNDO);
  await expect.poll(vibe).toBe("a b");

  await button(studio, "b.jpg").press("Shift+Delete");
  await expect.poll(vibe).toBe("a");
  await button(studio, "Folder actions").click();
  await studio.page.getByRole("menuitem", { name: "Restore a removed file" }).press("ArrowRight");
  await studio.page.getByRole("menuitem", { name: "b.jpg" }).press("Enter");
  await expect.poll(vibe).toBe("a b");
});

test("a folder dropped on Appearance adds to it, and a picture dropped anywhere joins the board", async ({
  studio,
}) => {
  await openPictures(studio, await folderOf(studio, "board", ["a", "old/x"]));
  await expect(studio.page.getByText("old. Drop one on a gallery")).toBeVisible();
  await studio.drop([await folderOf(studio, "looks", ["face", "more/hair"])], region(studio, "Appearance"));
  await expect.poll(shown(studio, "Appearance")).toBe("face");
  await expect(studio.page.getByText("Subfolders passed over: looks/more.")).toBeVisible();
  const loose = join(await folderOf(studio, "loose", ["b"]), "b.jpg");
  await studio.drop([loose], studio.page.getByRole("heading", { name: "Image board" }));
  await expect.poll(shown(studio, "Vibe")).toBe("a b");
  await studio.setSize(1400, 1150);
  await button(studio, "a.jpg").dragTo(region(studio, "Not on the board"));
  await expect.poll(shown(studio, "Vibe")).toBe("b");
  for (let step = 0; step < 2; step++) await studio.page.keyboard.press(UNDO);
  await expect.poll(shown(studio, "Vibe")).toBe("a");
});
