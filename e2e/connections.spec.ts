import { once } from "node:events";
import { appendFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Locator } from "@playwright/test";
import { filesHolding } from "../electron/library/testing/search-files.ts";
import { sampleInstall } from "../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { ACCOUNT, expectMark, hasSyncProcess, lumiverse, marinara, press } from "./support/connections.ts";
import { box, openNew, savedDraft } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import { Studio } from "./support/studio.ts";
import { expect, test } from "./support/test.ts";

const SOON = { timeout: 15_000 };
const ASH = { name: "Ash", content: "I tend the bar.", sections: { quirks: "Hums at night." } };
const ASH_TEXT = "I tend the bar.\n\nQuirks: Hums at night.";

const dialogOf = ({ page }: Studio): Locator => page.getByRole("dialog");
const cardOf = ({ page }: Studio, name: string): Locator => page.getByRole("region", { name, exact: true });
const changeIn = (card: Locator, words: RegExp): Locator =>
  card.getByRole("listitem").filter({ hasText: words }).first();

async function fillAddress(studio: Studio, app: string, url: string): Promise<void> {
  await dialogOf(studio).getByRole("radio", { name: app }).click();
  await dialogOf(studio).getByLabel("Address").fill(url);
}

test("on request: connect, bring in, plan, undo, settle, remake and disconnect", async ({ studio }) => {
  test.slow();
  const [app, shelf, dialog] = [await marinara(), new Shelf(studio), dialogOf(studio)];
  const card = cardOf(studio, "Marinara");
  await app.add({ name: "Ash", description: ASH_TEXT });
  await app.add({ name: "Birch", description: "I row the ferry." });
  await app.add({ name: "ليلى", description: "أنا حارسة المنارة." });
  const [ash = ""] = await shelf.stock([{ body: ASH }, { body: { name: "柳", content: "船頭です。" } }]);
  await shelf.row("Ash").waitFor();
  expect(await hasSyncProcess(studio)).toBe(false);

  await test.step("a failure names its cause, and plain HTTP to another machine needs consent", async () => {
    await shelf.button("Connect an app…").click();
    await fillAddress(studio, "Marinara", "http://attic.invalid:7860");
    await expect(dialog).toContainText("not encrypted");
    await expect(shelf.button("Connect")).toBeDisabled();
    await fillAddress(studio, "Lumiverse", app.server.url);
    await dialog.getByLabel("User name").fill("wren");
    await dialog.getByLabel("Password").fill("anything");
    await dialog.getByLabel("Password").press("Enter");
    await expect(dialog.getByRole("alert")).toContainText("is Marinara, not Lumiverse");
    await studio.expectAccessible();
  });

  await test.step("one step brings in everything, and nothing is written before the plan", async () => {
    await fillAddress(studio, "Marinara", app.server.url);
    await press(dialog, "Connect");
    await press(dialog, "Bring in everything");
    await expect(dialog).toContainText("Brought in 2 personas. Linked 1 that was already here.");
    await press(dialog, "Not now");
    await shelf.rightClick("柳", "Link to", "Marinara");
    await expectMark(studio, "柳", "Marinara: waiting");
    await studio.invoke("connections.setAutomatic", { isAutomatic: true });
    await studio.command("sync");
    await expect(dialog.getByRole("region", { name: "Written to Marinara" })).toContainText("柳");
    expect(app.server.requests.filter((request) => !request.startsWith("GET"))).toEqual([]);
    await dialog.getByRole("checkbox").uncheck();
    await press(dialog, "Start syncing");
    await expectMark(studio, "柳", "Marinara: in step");
    expect(await app.textOf("柳")).toBe("船頭です。");
    await expect(studio.page.getByText("Reload any open Marinara tab").first()).toBeVisible();
    await studio.command("show-connections");
    await expect(card).toContainText("Reload any open Marinara tab");
  });

  await test.step("changes of a sync on the command line are listed, and undone under later edits", async () => {
    await app.retype("Ash", "Hums", "Sings");
    await studio.cli("set", ash, "content=I own the bar.");
    await studio.cli("sync");
    await studio.cli("set", ash, "sections.quirks=Sings at night and at dawn.");
    await press(changeIn(card, /Ash.*Received/), "Undo…");
    await expect(dialog.getByRole("region", { name: "What changes" })).toContainText("Hums");
    await press(dialog, "Undo the change");
    await expect.poll(() => app.textOf("Ash")).toBe("I own the bar.\n\nQuirks: Hums at night and at dawn.");
    const sent = card.getByRole("listitem").filter({ hasText: /Ash.*Sent/ });
    await expect(sent).toHaveCount(2);
    await press(sent.last(), "Undo…");
    await press(dialog, "Undo the change");
    await expect.poll(() => app.textOf("Ash")).toBe("I tend the bar.\n\nQuirks: Hums at night and at dawn.");
  });

  await test.step("a conflict and a missing copy wait, and stop nothing else", async () => {
    await expect(shelf.button("Sync now").first()).toBeVisible();
    await app.retype("Ash", "Hums", "Sings");
    await studio.cli("set", ash, "sections.quirks=Whistles at night and at dawn.");
    await app.remove("Birch");
    await app.retype("柳", "船頭", "漁師");
    await press(card, "Sync");
    await expectMark(studio, "Ash", "Marinara: conflict");
    await expectMark(studio, "Birch", "Marinara: missing");
    await expect(shelf.row("柳")).toContainText("漁師");
    await studio.expectAccessible();
    await press(studio.page.getByRole("list", { name: "To look at" }), "Settle…");
    await dialog.getByRole("radio", { name: "In Marinara" }).check();
    await press(dialog, "Settle");
    await expectMark(studio, "Ash", "Marinara: in step");
    expect((await studio.invoke("persona.load", { id: ash })).draft.body.sections?.quirks).toMatch(/^Sings/);
    await studio.command("show-persona");
    await expect(studio.page.getByRole("heading", { name: "Who will you be today?" })).toBeVisible();
    await shelf.open("Birch");
    await studio.command("show-apps");
    await shelf.button("Make it again").click();
    await expectMark(studio, "Birch", "Marinara: in step");
    expect(await app.textOf("Birch")).toBe("I row the ferry.");
  });

  await test.step("with nothing connected, the studio asks no app and starts no sync process", async () => {
    await studio.command("show-connections");
    await press(card, "More for Marinara");
    await shelf.choose("Disconnect…");
    await press(dialog, "Disconnect");
    await expect(studio.page.getByText("Keep your apps in step")).toBeVisible();
    await studio.invoke("connections.setAutomatic", { isAutomatic: true });
    app.server.requests.length = 0;
    await studio.restart();
    await openNew(studio, { name: "Cedar" });
    await box(studio, "Text").fill("I keep bees.");
    expect(await studio.invoke("connections.state")).toMatchObject({ connections: [] });
    expect([await hasSyncProcess(studio), app.server.requests]).toEqual([false, []]);
    expect(await app.list()).toHaveLength(4);
  });
  app.server.close();
});

test("by itself: typing meets their edit, the sign-in lapses, and the studio quits midway", async ({
  studio,
}) => {
  test.slow();
  const [app, shelf] = [await lumiverse(), new Shelf(studio)];
  const id = await openNew(studio, ASH);
  const signIn = async (password: string): Promise<void> => {
    await dialogOf(studio).getByLabel("Password").fill(password);
    await dialogOf(studio).getByLabel("Password").press("Enter");
  };

  await test.step("Settings connects, and the Apps tab links", async () => {
    await studio.command("settings");
    await studio.page.getByRole("tab", { name: "Connections" }).click();
    await press(dialogOf(studio), "Connect an app…");
    await fillAddress(studio, "Lumiverse", app.server.url);
    await dialogOf(studio).getByLabel("User name").fill(ACCOUNT.user);
    await expect(dialogOf(studio)).toContainText("The password is not kept.");
    await signIn("wrong");
    await expect(dialogOf(studio).getByRole("alert")).toContainText("does not know that user name");
    await signIn(ACCOUNT.password);
    await press(dialogOf(studio), "Bring in everything");
    await press(dialogOf(studio), "Start syncing");
    await shelf.open("Ash");
    await studio.command("show-apps");
    await shelf.button("Link to an app").click();
    await shelf.choose("Lumiverse");
    await expectMark(studio, "Ash", "Lumiverse: in step");
    expect(await app.textOf("Ash")).toBe(ASH_TEXT);
    expect(filesHolding(studio.home, ACCOUNT.password)).toEqual([]);
  });

  await test.step("their edit reaches the open editor, and what is being typed stays", async () => {
    await studio.command("show-persona");
    await box(studio, "Text").press("ControlOrMeta+End");
    const typing = studio.page.keyboard.type(" I also keep the keys of the cellar.", { delay: 60 });
    await app.retype("Ash", "tend", "own");
    await typing;
    const text = "I own the bar. I also keep the keys of the cellar.";
    await expect(box(studio, "Text")).toHaveText(text, SOON);
    await studio.page.keyboard.type(" Ask.");
    await expect.poll(() => app.textOf("Ash"), SOON).toBe(`${text} Ask.\n\nQuirks: Hums at night.`);
    await shelf.expectRows("Ash");
  });

  await test.step("signing in again sends what waited", async () => {
    for (const token of app.server.tokens ?? []) if (token !== "own") app.server.tokens?.delete(token);
    await box(studio, "Text").fill("I sold the bar.");
    await savedDraft(studio, id);
    await shelf.button("Connections 1 to look at").click(SOON);
    await press(cardOf(studio, "Lumiverse"), "Sign in…");
    await signIn(ACCOUNT.password);
    await expect.poll(() => app.textOf("Ash"), SOON).toContain("I sold the bar.");
  });

  await test.step("quitting while the app has not answered makes no duplicate", async () => {
    const made = new Promise<void>((resolve) => {
      app.server.faults.after = (request) =>
        request === "POST /api/v1/personas" && new Promise(() => resolve());
    });
    await shelf.stock(["Birch", "Cedar"].map((name) => ({ body: { name, content: `I am ${name}.` } })));
    await shelf.open("Birch");
    await shelf.row("Cedar").click({ modifiers: ["ControlOrMeta"] });
    await shelf.button("Link").click();
    await shelf.choose("Link to", "Lumiverse");
    await made;
    await studio.quit();
    app.server.faults.after = undefined;
    await studio.start();
    for (const name of ["Birch", "Cedar"]) await expectMark(studio, name, "Lumiverse: in step");
    const texts = (await app.list()).map(({ description }) => description.split("\n")[0]);
    expect(texts.sort()).toEqual(["I am Birch.", "I am Cedar.", "I sold the bar."]);
  });
  app.server.close();
});

test("a token goes through the keyring, which the command line says that it cannot open", async ({
  studio,
}) => {
  const [app, dialog] = [await lumiverse(), dialogOf(studio)];
  await app.add({ name: "Ash", description: ASH_TEXT });
  await studio.inMain(({ safeStorage }) => {
    Object.assign(safeStorage, {
      isEncryptionAvailable: () => true,
      getSelectedStorageBackend: () => "gnome_libsecret",
      encryptString: (text: string) => Buffer.from(text).reverse(),
      decryptString: (bytes: Buffer) => Buffer.from(bytes).reverse().toString(),
    });
  });
  await studio.command("connect");
  await fillAddress(studio, "Lumiverse", app.server.url);
  await expect(dialog).toContainText("encrypted by the system's keyring");
  await dialog.getByLabel("User name").fill(ACCOUNT.user);
  await dialog.getByLabel("Password").fill(ACCOUNT.password);
  await press(dialog, "Connect");
  await press(dialog, "Bring in everything");
  await dialog.getByRole("checkbox").uncheck();
  await press(dialog, "Start syncing");
  await expect(cardOf(studio, "Lumiverse")).toContainText("In step");
  const [, token = ""] = app.server.tokens ?? [];
  expect([token, ACCOUNT.password].flatMap((secret) => filesHolding(studio.home, secret))).toEqual([]);

  const { stdout, stderr } = await studio.cli("sync");
  expect(stdout + stderr).toContain("only the window can open");
  await app.retype("Ash", "tend", "own");
  await press(cardOf(studio, "Lumiverse"), "Sync");
  await expect(new Shelf(studio).row("Ash")).toContainText("I own the bar.");
  app.server.close();
});

test("a stopped SillyTavern is found with each of its users, takes the extension, and gets one variant", async () => {
  test.slow();
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), "studio-user-")));
  mkdirSync(join(home, "Documents"));
  const install = await sampleInstall(join(home, "Documents", "SillyTavern"));
  cpSync(install.user, join(install.root, "data", "guest"), { recursive: true });
  const studio = await Studio.launch({ env: { HOME: home, USERPROFILE: home, XDG_DATA_HOME: home } });
  const [shelf, dialog, card] = [new Shelf(studio), dialogOf(studio), cardOf(studio, "SillyTavern")];
  const texts = (): string[] =>
    Object.values<{ description: string }>(install.settings().power_user.persona_descriptions).map(
      ({ description }) => description,
    );
  try {
    await studio.command("connect");
    await expect(dialog.getByRole("radio", { name: join(install.root, "data") })).toHaveCount(2);
    await studio.answerOpenDialog(join(home, "Documents"));
    await press(dialog, "Choose another folder…");
    await expect(dialog.getByRole("group", { name: "In that folder" })).toBeVisible();
    await press(dialog, "Connect");
    await expect(dialog.getByRole("alert")).toContainText("no SillyTavern data here");
    await studio.answerOpenDialog(install.root);
    await press(dialog, "Choose another folder…");
    await dialog.getByRole("radio", { name: install.user }).check();
    await press(dialog, "Connect");
    await press(dialog, "Bring in everything");
    await expect(dialog).toContainText(`Brought in ${texts().length} personas.`);
    await press(dialog, "Start syncing");
    await expect(card).toContainText("In step");

    const extension = card.getByRole("region", { name: "The SillyTavern extension" });
    const installed = join(install.user, "extensions", "persona-studio");
    expect(existsSync(installed)).toBe(false);
    await press(extension, "Install");
    await expect(extension).toContainText("Open or reload SillyTavern's page");
    appendFileSync(join(installed, "index.js"), "// another build");
    await studio.page.evaluate(() => dispatchEvent(new Event("focus")));
    await expect(extension).toContainText("Out of date");
    await press(extension, "Update");
    await expect(extension).toContainText("Installed");
    await press(extension, "Remove");
    await expect(extension.getByRole("button")).toHaveText("Install");
    expect(existsSync(installed)).toBe(false);

    const id = await openNew(studio, ASH);
    await studio.command("send-to-sillytavern");
    await expect(dialog).toContainText(`In ${install.user}`);
    await press(dialog, "Cancel");
    await studio.cli("variants", "add", id, "Short");
    await studio.cli("set", id, "content=Barkeep.", "--variant", "Short");
    await studio.command("show-apps");
    await shelf.button("Link to an app").click();
    await shelf.choose("SillyTavern", "Short");
    await expect.poll(texts, SOON).toContain("Barkeep.\n\nQuirks: Hums at night.");
    expect(texts()).not.toContain(ASH_TEXT);
    await expectMark(studio, "Ash", "SillyTavern: in step");

    // An answer on the install's port is what makes it a running SillyTavern.
    const running = createServer((socket) => socket.end()).listen(0, "127.0.0.1");
    await once(running, "listening");
    install.setPort((running.address() as AddressInfo).port);
    await studio.cli("set", id, "content=Innkeeper.", "--variant", "Short");
    await expect(studio.page.getByText("SillyTavern is running, so the change waits.")).toBeVisible();
    await expectMark(studio, "Ash", "SillyTavern: waiting");
    running.close();
    await expectMark(studio, "Ash", "SillyTavern: in step");
    expect(texts()).toContain("Innkeeper.\n\nQuirks: Hums at night.");

    await shelf.button("Unlink…").click();
    await press(dialog, "Unlink");
    await expect(shelf.row("Ash").getByRole("img", { name: "SillyTavern" })).toHaveCount(0);
  } finally {
    await studio.dispose();
    rmSync(home, { recursive: true, force: true });
  }
});
