import { newEntry } from "../shared/lorebook/entry.ts";
import { newLorebook } from "../shared/lorebook/lorebook.ts";
import { ACCOUNT, expectMark, lorebooksOfLumiverse, lumiverse, press } from "./support/connections.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, test } from "./support/test.ts";

const SOON = { timeout: 30_000 };

test("a lorebook of two personas is typed in, edited there, disputed, and deleted there", async ({
  studio,
}) => {
  test.slow();
  const { page } = studio;
  const [app, shelf] = [await lumiverse(), new Shelf(studio)];
  const [books, text] = [
    await lorebooksOfLumiverse(app),
    page.getByRole("textbox", { name: "Text", exact: true }),
  ];
  const toLookAt = page.getByRole("list", { name: "To look at" }).getByRole("listitem");
  const entries = [newEntry({ title: "Lighthouse", keys: ["lighthouse"], content: "Oda keeps the light." })];
  const book = await studio.invoke("lorebook.create", { draft: { ...newLorebook("Harbour"), entries } });
  const ids = await shelf.stock(
    ["Ash", "Birch"].map((name) => ({ body: { name, content: `I am ${name}.` } })),
  );
  for (const id of ids) await studio.cli("lorebooks", "link", book, id);
  const request = { app: "lumiverse", address: app.server.url, ...ACCOUNT };
  const { id: connection } = await studio.invoke("connections.connect", request);
  await studio.invoke("connections.link", { connection, ids });
  await studio.command("sync");
  await press(shelf.dialog, "Start syncing");
  for (const name of ["Ash", "Birch"]) await expectMark(studio, name, "Lumiverse: in step");

  const key = async (): Promise<string> => (await books.list())[0]?.key ?? "";
  const lighthouse = async () =>
    (await books.entries(await key())).find(({ title }) => title === "Lighthouse");
  const theirText = async (): Promise<string | undefined> => (await lighthouse())?.content;
  async function retype(from: string, to: string): Promise<void> {
    const { id = "", content = "" } = (await lighthouse()) ?? {};
    await books.editEntry(await key(), id, { content: content.replace(from, to) });
  }
  async function openLighthouse(): Promise<void> {
    await shelf.button("Lorebooks").click();
    const entry = page.getByRole("group", { name: "Lighthouse", exact: true });
    await entry.waitFor();
    if (!(await text.isVisible())) await entry.getByRole("button", { expanded: false }).first().click();
  }

  await test.step("by itself: their edit and their new entry arrive, and what is being typed stays", async () => {
    await openLighthouse();
    await text.press("ControlOrMeta+End");
    const typing = page.keyboard.type(" She never sleeps before dawn.", { delay: 60 });
    await retype("Oda", "Ida");
    await books.addEntry(await key(), { title: "Tides", keys: ["tide"], content: "Two a day." });
    await typing;
    const both = "Ida keeps the light. She never sleeps before dawn.";
    await expect(text).toHaveText(both, SOON);
    await expect(page.getByRole("group", { name: "Tides", exact: true })).toBeVisible(SOON);
    await page.keyboard.type(" Knock.");
    await expect.poll(theirText, SOON).toBe(`${both} Knock.`);
    expect(await studio.invoke("lorebook.list")).toHaveLength(1);
    expect(await books.list()).toHaveLength(1);
  });

  await test.step("on request: an edit shows as waiting on its personas", async () => {
    await studio.invoke("connections.setAutomatic", { isAutomatic: false });
    await text.fill("Ida keeps the lamp.");
    await shelf.button("Back to personas").click();
    for (const name of ["Ash", "Birch"]) await expectMark(studio, name, "Lumiverse: waiting");
    await shelf.button("Sync all").click();
    for (const name of ["Ash", "Birch"]) await expectMark(studio, name, "Lumiverse: in step");
    expect(await theirText()).toBe("Ida keeps the lamp.");
  });

  await test.step("its conflict is listed once under its own name, and settling frees both personas", async () => {
    await openLighthouse();
    await text.fill("Ida keeps the beacon.");
    await retype("lamp", "bell");
    await studio.command("sync");
    await expect(page.getByText("This lorebook changed here and in Lumiverse")).toBeVisible(SOON);
    await studio.command("show-connections");
    await expect(shelf.button("Connections 1 to look at")).toBeVisible();
    await expect(toLookAt).toHaveText([/^HarbourConflict/]);
    await press(toLookAt, "Settle…");
    await expect(shelf.dialog).toContainText("Harbour changed here and in Lumiverse");
    await shelf.dialog.getByRole("radio", { name: "In Lumiverse" }).check();
    await press(shelf.dialog, "Settle");
    for (const name of ["Ash", "Birch"]) await expectMark(studio, name, "Lumiverse: in step");
    await openLighthouse();
    await expect(text).toHaveText("Ida keeps the bell.");
  });

  await test.step("what came in is undone on both sides", async () => {
    await studio.command("show-connections");
    const changes = page.getByRole("list", { name: "Recent changes" }).getByRole("listitem");
    await press(changes.filter({ hasText: /Harbour.*Received/ }).first(), "Undo…");
    await expect(shelf.dialog).toContainText("beacon");
    await press(shelf.dialog, "Undo the change");
    await expect.poll(theirText, SOON).toBe("Ida keeps the beacon.");
  });

  await test.step("deleted there, it is missing until it is made again, once", async () => {
    await expect(shelf.button("Sync now")).toBeVisible();
    await books.remove(await key());
    await shelf.button("Sync now").click();
    await expect(toLookAt).toHaveText([/^HarbourMissing/], SOON);
    await press(toLookAt, "Make it again");
    for (const name of ["Ash", "Birch"]) await expectMark(studio, name, "Lumiverse: in step");
    expect([(await books.list()).length, await theirText()]).toEqual([1, "Ida keeps the beacon."]);
  });
  app.server.close();
});
