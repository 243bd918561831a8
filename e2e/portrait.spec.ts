import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { hashOf } from "../electron/library/blobs.ts";
import { assetPath } from "../electron/resources.ts";
import { box, button, openNew, savedDraft, shareStudio } from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";
import { sample } from "./support/test.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const PICTURE = assetPath("samples", "sprig", "portrait.webp");
const PICTURE_HASH = await hashOf(readFileSync(PICTURE));

async function choose(action: string): Promise<void> {
  await studio.page.getByRole("button", { name: /(Add a|Change the) portrait/ }).click();
  await studio.page.getByRole("menuitem", { name: action }).click();
}

async function savedPortrait(id: string): Promise<string | undefined> {
  await expect(button(studio, "Change the portrait")).toBeVisible();
  return (await savedDraft(studio, id)).body.media?.portrait?.ref;
}

test("a portrait comes by drop, file or paste, and a bad file changes nothing", async () => {
  const id = await openNew(studio, { name: "Pictured" });
  await studio.drop([PICTURE], button(studio, "Add a portrait"));
  expect(await savedPortrait(id)).toBe(PICTURE_HASH);

  const notAPicture = join(studio.scratch, "notes.png");
  writeFileSync(notAPicture, "Only words.");
  await studio.answerOpenDialog(notAPicture);
  await choose("Choose a picture");
  await expect(studio.page.getByRole("alert")).toContainText("This is not a PNG");
  expect(await savedPortrait(id)).toBe(PICTURE_HASH);

  await choose("Remove");
  // Through the page, as Electron's own calls for pictures differ before and after version 44.
  await studio.page.evaluate(
    (bytes) =>
      navigator.clipboard.write([
        new ClipboardItem({ "image/png": new Blob([new Uint8Array(bytes)], { type: "image/png" }) }),
      ]),
    [...readFileSync(sample("rolecall/twin-card.png"))],
  );
  await button(studio, "Add a portrait").press("ControlOrMeta+v");
  expect(await savedPortrait(id)).not.toBe(PICTURE_HASH);
  await expect(studio.page.getByRole("dialog")).toHaveCount(0);
});

test("a crop shows each app's shape, and leaves the picture whole", async () => {
  const id = await openNew(studio, { name: "Cropped" });
  await studio.answerOpenDialog(PICTURE);
  await studio.command("choose-portrait");
  await savedPortrait(id);
  await choose("Crop");
  await expect(studio.page.getByRole("figure")).toContainText([
    "RoleCall",
    "SillyTavern",
    "Lumiverse",
    "Marinara",
  ]);
  const figure = studio.page.getByRole("figure").first();
  const [shape, picture] = [figure.locator("> div"), figure.locator("img")];
  await expect
    .poll(async () => (await picture.boundingBox()).x - (await shape.boundingBox()).x)
    .toBeLessThan(1);
  await studio.page.getByRole("radio", { name: "Square" }).click();
  await studio.page.getByRole("slider", { name: "Zoom" }).fill("2");
  await studio.page.getByRole("application").press("ArrowDown");
  await studio.expectAccessible();
  await button(studio, "Apply").click();
  const { crop } = await savedDraft(studio, id);
  expect(crop.width).toBeCloseTo(0.5);
  expect(crop.y).toBeLessThan((1 - crop.height) / 2);
  expect(await savedPortrait(id)).toBe(PICTURE_HASH);

  await choose("Crop");
  await expect(studio.page.getByRole("radio", { name: "Square" })).toBeChecked();
  await expect(studio.page.getByRole("slider", { name: "Zoom" })).toHaveValue("2");
  await button(studio, "Use the whole picture").click();
  expect((await savedDraft(studio, id)).crop).toBeUndefined();
});

test("an image URL is fetched only on request, and its colours are offered", async () => {
  let requests = 0;
  const server = createServer((_request, response) => {
    requests++;
    response.end(readFileSync(PICTURE));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const imageUrl = `http://127.0.0.1:${server.address().port}/wren`;
  const id = await openNew(studio, { name: "Remote", presentation: { imageUrl } });
  await box(studio, "Text").fill("Typed meanwhile.");
  await savedDraft(studio, id);
  expect(requests).toBe(0);
  await button(studio, "Load as portrait").click();
  expect(await savedPortrait(id)).toBe(PICTURE_HASH);
  expect(requests).toBe(1);
  server.close();

  await button(studio, "Suggest from the portrait").click();
  const suggested = studio.page.getByRole("button", { name: /^#/ });
  await suggested.first().click();
  await button(studio, "Add all to the palette").click();
  const { signatureColor, colors } = (await savedDraft(studio, id)).body.presentation;
  expect(signatureColor).toBe(await suggested.first().getAttribute("title"));
  expect(colors).toHaveLength(await suggested.count());
  await studio.expectAccessible();
});
