import { execFile } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { builtPath } from "../electron/resources.ts";
import { COMMAND_IDS } from "../shared/ipc/commands.ts";
import { Studio } from "./support/studio.ts";
import { expect, sample, test } from "./support/test.ts";

const box = (studio: Studio, name: string) => studio.page.getByRole("textbox", { name, exact: true });

/** Right-clicks the first word of a text box, and returns the labels of the native menu. */
async function openTextMenu(studio: Studio, name: string) {
  await studio.inMain(({ Menu }) => {
    globalThis.shownMenu = new Promise((resolve) => {
      Menu.prototype.popup = function () {
        resolve(this);
      };
    });
  });
  await box(studio, name).click({ button: "right", position: { x: 24, y: 14 } });
  return studio.inMain(async () => (await globalThis.shownMenu).items.map((item) => item.label));
}

/** Marks arrive unannounced, and the word under the caret gets none, so each miss types on at the line's end. */
async function openMenuOffering(studio: Studio, name: string, label: string) {
  await expect(async () => {
    const labels = await openTextMenu(studio, name);
    if (!labels.includes(label)) for (const key of ["End", "Space"]) await box(studio, name).press(key);
    expect(labels).toContain(label);
  }).toPass({ timeout: 20_000 });
}

const choose = (studio: Studio, label: string) =>
  studio.inMain(async (_electron, label) => {
    (await globalThis.shownMenu).items.find((item) => item.label === label).click();
  }, label);

test("a shortcut runs its command, and the text menu corrects and learns spellings", async ({ studio }) => {
  const inMenus = await studio.inMain(
    ({ Menu }, ids) => ids.filter((id) => Menu.getApplicationMenu().getMenuItemById(id)),
    COMMAND_IDS,
  );
  expect(inMenus).toEqual(COMMAND_IDS);
  await studio.page.keyboard.press("ControlOrMeta+n");
  await expect(box(studio, "Name")).toBeFocused();
  test.skip(process.platform === "darwin", "macOS checks spelling itself.");

  // Typed while the dictionary still loads, so that requests overtake their answers.
  await box(studio, "Text").pressSequentially("Lighthouze keeper ", { delay: 20 });
  await openMenuOffering(studio, "Text", "Lighthouse");
  await choose(studio, "Lighthouse");
  await expect(box(studio, "Text")).toHaveText("Lighthouse keeper");

  await box(studio, "Quirks").pressSequentially("Sabeline hums ");
  await openMenuOffering(studio, "Quirks", "Add to Dictionary");
  await choose(studio, "Add to Dictionary");
  await expect.poll(() => openTextMenu(studio, "Quirks")).not.toContain("Add to Dictionary");
  await expect(box(studio, "Quirks")).toHaveText("Sabeline hums");
  expect(existsSync(join(studio.home, "logs", "studio.log")), "the page did not crash").toBe(false);
});

test("the window comes back as it was left, and onto the screen", async ({ studio }) => {
  const bounds = () => studio.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  const wanted = { x: 40, y: 50, width: 940, height: 640 };
  await studio.inMain(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0].setBounds(to), wanted);
  await expect.poll(bounds).toEqual(wanted);
  await studio.setTheme("dark");
  await studio.restart();
  await expect.poll(bounds).toEqual(wanted);
  expect(await studio.page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches)).toBe(true);

  await studio.quit();
  const onLostDisplay = { bounds: { ...wanted, x: 20_000, y: -9_000 } };
  writeFileSync(join(studio.home, "window", "window.json"), JSON.stringify(onLostDisplay));
  await studio.start();
  const area = await studio.inMain(({ screen }) => screen.getPrimaryDisplay().workArea);
  await expect.poll(bounds).toEqual({ ...wanted, x: area.x + area.width - wanted.width, y: area.y });
});

test("a dialog starts where the last of its kind ended, after a restart too", async ({ studio }) => {
  const startOfImport = async () => {
    await studio.inMain(({ dialog }) => {
      dialog.showOpenDialog = async (_window, { defaultPath }) => {
        globalThis.startedIn = defaultPath;
        return { canceled: true, filePaths: [] };
      };
    });
    await studio.invoke("import.pick", { kind: "files" });
    return studio.inMain(() => globalThis.startedIn);
  };
  const folder = join(studio.scratch, "cards");
  mkdirSync(folder);
  await studio.answerOpenDialog(join(folder, "card.png"));
  await studio.invoke("import.pick", { kind: "files" });
  await studio.answerSaveDialog(join(studio.scratch, "backup.zip"));
  await studio.invoke("library.backUp");
  await studio.restart();
  expect(await startOfImport()).toBe(folder);
  rmdirSync(folder);
  expect(await startOfImport()).toBe(await studio.inMain(({ app }) => app.getPath("downloads")));
});

test("files named at start, or to a second start, are imported by the one window", async () => {
  const studio = await Studio.launch({ args: [sample("marinara/Juniper Vale.marinara.json")] });
  const count = async () => JSON.parse((await studio.cli("list", "--json")).stdout).length;
  try {
    await expect.poll(count).toBe(1);
    await expect(box(studio, "Name")).toHaveValue("Juniper Vale");
    await promisify(execFile)(process.execPath, [builtPath("cli.js"), "open", "twin-card.png"], {
      cwd: sample("rolecall"),
      env: { ...process.env, PERSONA_STUDIO_HOME: studio.home },
    });
    await expect.poll(count).toBe(2);
  } finally {
    await studio.dispose();
  }
});

test("Help opens a log that has the page's errors without their text", async ({ studio }) => {
  await studio.page.evaluate(() => void Promise.reject(new RangeError("a private line of a persona")));
  const path = join(studio.home, "logs", "studio.log");
  await studio.inMain(({ shell }) => {
    shell.openPath = async (opened) => {
      globalThis.opened = opened;
      return "";
    };
  });
  await studio.command("open-log");
  expect(await studio.inMain(() => globalThis.opened)).toBe(path);
  await expect.poll(() => readFileSync(path, "utf8")).toContain("The page threw: RangeError");
  expect(readFileSync(path, "utf8")).not.toContain("private");
});
