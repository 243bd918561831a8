import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { box, button, openByName, openNew, shareStudio } from "./support/editor.ts";
import type { Studio } from "./support/studio.ts";

let studio: Studio;
shareStudio((launched) => {
  studio = launched;
});

const recordPath = (id: string) => join(studio.home, "personas", `${id}.json`);
const recordOf = (id: string) => JSON.parse(readFileSync(recordPath(id), "utf8"));

function editOutside(id: string, content: string, record = recordOf(id)): void {
  const written = join(studio.scratch, "record.json");
  writeFileSync(written, JSON.stringify({ ...record, body: { ...record.body, content } }));
  renameSync(written, recordPath(id));
}

/** Makes saves of this persona fail, even as root. Returns its record, to put back. */
async function typeUnsaveable(id: string, text: string) {
  const record = recordOf(id);
  writeFileSync(recordPath(id), "{");
  await box(studio, "Text").fill(text);
  await expect(studio.page.getByLabel("Save state")).toHaveText("Not saved");
  return record;
}

test("switching persona right after typing saves the text", async () => {
  await openNew(studio, { name: "Second" });
  const id = await openNew(studio, { name: "First" });
  await box(studio, "Text").fill("Typed in haste.");
  await openByName(studio, "Second");
  await expect(box(studio, "Text")).not.toContainText("haste");
  await expect.poll(() => recordOf(id).body.content).toBe("Typed in haste.");
});

test("quitting right after typing saves the text", async () => {
  const id = await openNew(studio, { name: "Quitter" });
  await box(studio, "History").pressSequentially("Last words.");
  await studio.quit();
  expect(recordOf(id).body.sections.history).toBe("Last words.");
  await studio.start();
  await expect(box(studio, "History")).toHaveText("Last words.");
});

test("a change made outside shows up", async () => {
  const id = await openNew(studio, { name: "Watched" });
  editOutside(id, "From another program.");
  await expect(box(studio, "Text")).toHaveText("From another program.");
});

test("a failed save says why and keeps the draft, and a conflict keeps both versions", async () => {
  await openNew(studio, { name: "Bystander" });
  const id = await openNew(studio, { name: "Contested" });
  const record = await typeUnsaveable(id, "Mine.");
  await expect(studio.page.getByRole("alert")).toContainText("is damaged");
  await studio.expectAccessible();

  await openByName(studio, "Bystander");
  await button(studio, "Go back").click();
  await expect(box(studio, "Text")).toHaveText("Mine.");

  editOutside(id, "Theirs.", record);
  await studio.command("save");
  await button(studio, "Open the copy").click();
  await expect(box(studio, "Text")).toHaveText("Theirs.");
  expect(recordOf(id).body.content).toBe("Mine.");
});

test("a crash of the page loses nothing that was typed", async () => {
  const id = await openNew(studio, { name: "Crashed" });
  // With its timers stopped the page cannot save, so only recovery can bring the text back.
  await studio.page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await box(studio, "Text").fill("Typed just before.");
  await expect.poll(() => studio.invoke("draft.held")).toHaveLength(1);
  expect(recordOf(id).body.content).toBe("");
  await studio.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.forcefullyCrashRenderer(),
  );
  await expect.poll(() => recordOf(id).body.content).toBe("Typed just before.");
});
