import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Library } from "../electron/library/library.ts";
import { backUp } from "../electron/library/safekeeping/backup.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";

const WREN = { body: { name: "Wren", content: "I keep the lamp." } };

async function look(studio, name) {
  await studio.expectAccessible();
  await studio.screenshot(`upkeep-${name}-light`);
  await studio.setTheme("dark");
  await studio.screenshot(`upkeep-${name}-dark`);
}

test("a daily backup is made, Check Library names a damaged portrait, and the backup mends it", async ({
  studio,
}) => {
  const shelf = new Shelf(studio);
  const folder = join(studio.scratch, "Backups");
  await studio.setSize(900, 600);
  await studio.drop([sample("rolecall/twin-card.png")]);
  await expect(shelf.field("Name")).toHaveValue("Tobiah Quill");
  await studio.command("settings");
  await studio.page.getByRole("tab", { name: "Library" }).click();
  await studio.answerOpenDialog(folder);
  await shelf.button("Choose a folder…").click();
  await expect(shelf.dialog).toContainText("The newest is from");
  await look(studio, "settings");
  await studio.page.keyboard.press("Escape");

  const [blob] = readdirSync(join(studio.home, "blobs"));
  writeFileSync(join(studio.home, "blobs", blob), "cut");
  const checked = await studio.cli("check", "--json");
  expect([checked.code, JSON.parse(checked.stdout).damaged[0].file]).toEqual([1, `blobs/${blob}`]);
  await studio.command("check-library");
  await expect(shelf.dialog).toContainText("Its contents have changed. It is used by Tobiah Quill.");
  await look(studio, "check");
  await studio.answerOpenDialog(join(folder, readdirSync(folder)[0]));
  await shelf.button("Restore from backup…").click();
  await expect(studio.page.getByText("Mended 1 missing or damaged file.")).toBeVisible();
  expect(await studio.cli("check")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Nothing is damaged"),
  });

  rmSync(folder, { recursive: true });
  await studio.restart();
  await shelf.button("The daily backup needs a look").click();
  await expect(shelf.dialog).toContainText("The daily backup failed. There is no such file or folder");
  await look(studio, "daily-failed");
  mkdirSync(folder);
  await shelf.button("Try again").click();
  await expect(shelf.dialog).toContainText("The newest is from");
});

test("a restore that is killed is announced at the next start, and can be finished", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const [other, file] = [join(studio.scratch, "other"), join(studio.scratch, "backup.zip")];
  const library = await Library.open(other);
  await library.add([WREN, WREN]);
  await backUp(library, file);
  // The restore gets as far as its records, and waits there for the lock.
  await (await Library.open(studio.home)).gate.exclusively(async () => {
    await studio.answerOpenDialog(file);
    await studio.command("restore-backup");
    await expect.poll(() => readdirSync(studio.home)).toContain("restoring.json");
    await studio.kill();
  });
  expect((await studio.cli("list")).stderr).toContain("did not finish");
  await studio.start();
  await shelf.button("A restore did not finish").click();
  await look(studio, "unfinished");
  await shelf.button("Finish restoring").click();
  await shelf.expectRows("Wren", "Wren");
  await expect(shelf.button("A restore did not finish")).toBeHidden();
});

/** Starts to load a portrait from a server that holds back its answer. */
async function loadSlowly(studio) {
  const shelf = new Shelf(studio);
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const asked = once(server, "request");
  const imageUrl = `http://127.0.0.1:${server.address().port}/face.png`;
  const [id] = await shelf.stock([{ body: { ...WREN.body, presentation: { imageUrl } } }]);
  await shelf.open("Wren");
  await shelf.button("Load as portrait").click();
  const [, response] = await asked;
  await expect(studio.page.getByLabel("Save state")).toHaveText("Loading a portrait");
  return { id, server, response };
}

test("Quit Now drops the portrait that is loading, and keeps what was typed", async ({ studio }) => {
  const { id, server } = await loadSlowly(studio);
  await new Shelf(studio).field("Text").fill("Typed meanwhile.");
  await studio.answerMessageBox(1);
  await studio.quit();
  server.close();
  const { body } = await (await Library.open(studio.home)).get(id);
  expect([body.content, body.media]).toEqual(["Typed meanwhile.", undefined]);
});

test("quitting waits for a portrait that is loading, and the window does not say Saved meanwhile", async ({
  studio,
}) => {
  const { server, response } = await loadSlowly(studio);
  const exited = once(studio.app.process(), "exit");
  const question = await studio.inMain(
    ({ app, dialog }) =>
      new Promise((resolve) => {
        dialog.showMessageBox = (_window, { message }) => new Promise(() => resolve(message));
        app.quit();
      }),
  );
  expect(question).toBe("Loading a portrait is not finished.");
  response.end(readFileSync(sample("rolecall/twin-card.png")));
  await exited;
  server.close();
  expect((await (await Library.open(studio.home)).list())[0].portrait).toBeTruthy();
});

test("a sync client's conflict copy is offered, and both texts stay", async ({ studio }) => {
  const shelf = new Shelf(studio);
  await studio.setSize(900, 600);
  await shelf.stock([WREN]);
  await shelf.open("Wren");
  const [name] = readdirSync(join(studio.home, "personas"));
  const path = join(studio.home, "personas", name);
  writeFileSync(
    path.replace(".json", " (conflicted copy).json"),
    readFileSync(path, "utf8").replace("lamp", "bell"),
  );
  await shelf.button("1 sync conflict").click();
  await expect(shelf.dialog).toContainText("(conflicted copy).json");
  await look(studio, "conflict");
  await shelf.button("Merge…").click();
  await expect(shelf.dialog).toContainText("Merge two personas");
  await expect(shelf.dialog.locator("mark")).toHaveText([/lamp/, /bell/]);
  await shelf.button("Cancel").click();
  await expect(shelf.field("Text")).toHaveText("I keep the bell.");
  await expect(shelf.row("Wren")).toHaveCount(2);
  await expect(shelf.button("1 sync conflict")).toBeHidden();
});
