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

test("quitting keeps a trait or a tag that was typed but not entered", async () => {
  const id = await openNew(studio, { name: "Chipped" });
  for (const label of ["Traits", "Tags"]) {
    await studio.page.getByLabel(label, { exact: true }).last().pressSequentially("brave");
    await studio.restart();
  }
  expect(recordOf(id)).toMatchObject({ tags: ["brave"], body: { traits: ["brave"] } });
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

test("the warning about a persona left unsaved ends when it is saved", async () => {
  await openNew(studio, { name: "Elsewhere" });
  const id = await openNew(studio, { name: "Left" });
  const record = await typeUnsaveable(id, "Mine.");
  await openByName(studio, "Elsewhere");
  await button(studio, "Go back").hover();
  writeFileSync(recordPath(id), JSON.stringify(record));
  await studio.command("save");
  await expect(button(studio, "Go back")).toHaveCount(0);
  expect(recordOf(id).body.content).toBe("Mine.");
});

/** Has the system refuse every file that main opens for writing. File modes would not stop root. */
async function refuseWrites(code: string): Promise<() => Promise<void>> {
  const restore = await studio.app.evaluateHandle((_electron, code) => {
    const files = process.getBuiltinModule("node:fs/promises");
    const { syncBuiltinESMExports } = process.getBuiltinModule("node:module");
    const use = (open) => {
      files.open = open;
      syncBuiltinESMExports();
    };
    const { open } = files;
    use((path, flags, mode) =>
      /[wa]/.test(flags ?? "")
        ? Promise.reject(Object.assign(new Error(code), { code }))
        : open(path, flags, mode),
    );
    return () => use(open);
  }, code);
  return () => restore.evaluate((run) => run());
}

for (const [code, cause] of [
  ["ENOSPC", "The disk is full"],
  ["EROFS", "The disk is read-only"],
  ["EACCES", "Permission was denied"],
]) {
  test(`“${cause}” is shown, holds up quitting and keeps the draft`, async () => {
    const id = await openNew(studio, { name: code, content: "Before." });
    const allowWrites = await refuseWrites(code);
    await box(studio, "Text").fill("Worth keeping.");
    const alert = studio.page.getByRole("alert").filter({ hasText: "could not be saved" });
    await expect(alert).toContainText(cause);
    await expect(studio.page.getByLabel("Save state")).toHaveText("Not saved");

    const question = await studio.inMain(
      ({ BrowserWindow, dialog }) =>
        new Promise((resolve) => {
          dialog.showMessageBox = async (_window, { detail }) => {
            resolve(detail);
            return { response: 0 };
          };
          BrowserWindow.getAllWindows()[0].close();
        }),
    );
    expect(question).toContain(cause);
    await expect(box(studio, "Text")).toHaveText("Worth keeping.");
    expect(recordOf(id).body.content).toBe("Before.");

    await studio.command("save");
    const toast = studio.page.getByRole("region", { name: "Notifications" }).getByText(cause);
    // The pointer holds a toast, so only the save can end it.
    await toast.hover();
    await allowWrites();
    await studio.command("save");
    await expect(alert).toHaveCount(0);
    await expect(toast).toHaveCount(0);
    expect(recordOf(id).body.content).toBe("Worth keeping.");
  });
}

test("a crash of the page loses nothing that was typed", async () => {
  const id = await openNew(studio, { name: "Crashed" });
  // With its timers stopped the page cannot save, so only recovery can bring the text back.
  await studio.page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
  await box(studio, "Text").fill("Typed just before.");
  await expect.poll(() => studio.invoke("draft.held")).toHaveLength(1);
  expect(recordOf(id).body.content).toBe("");
  await studio.inMain(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.forcefullyCrashRenderer(),
  );
  await expect.poll(() => recordOf(id).body.content).toBe("Typed just before.");
});
