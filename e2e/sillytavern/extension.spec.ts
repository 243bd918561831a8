/** Our extension in the real SillyTavern. Each sync is a command of its own, so the studio is closed in between. */
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Library } from "../../electron/library/library.ts";
import { settingsIn } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { runCli } from "../support/cli.ts";
import { sample } from "../support/test.ts";
import { addDuringNextReply, nextPrompt, slash, startReply } from "./chat.ts";
import { pictureDistance } from "./pictures.ts";
import { playerIn } from "./player.ts";
import { type Running, runningSillyTavern } from "./running.ts";
import { Tab } from "./tab.ts";

const PICTURES = ["1798218383027-WrenHalloway.png", "1798218396220-Pip.png"].map((name) =>
  sample(`sillytavern/data/default-user/User Avatars/${name}`),
);
const [COAT, GOWN, LIMP] = ["Wears an oilskin coat.", "Wears a green gown.", "Limps on the left side."];

let tavern: Running;
let tab: Tab;
let [id, key] = ["", ""];

const studio = (...args: string[]) => tavern.studio(...args);
const player = () => playerIn(tab.page);
const textBox = (of = tab) => of.page.locator("#persona_description");
const textThere = () => textBox().inputValue();
const openTab = (profile: string) => Tab.open(tavern.server.url, join(tavern.scratch, profile));
const bodyHere = async () => (await studio("show", id)).body;
const blocksOn = ({ blocks }) => blocks.filter(({ enabled }) => enabled).map(({ label }) => label);

/** `seconds` is how long it waits for a tab. */
async function sync(seconds = 60) {
  const env = { PERSONA_STUDIO_TAB_SECONDS: String(seconds) };
  const { stdout, stderr } = await runCli(tavern.home, ["sync", "--json"], env);
  const [{ outcome, isWaiting }] = JSON.parse(stdout);
  return { state: isWaiting ? "waiting" : outcome, stderr };
}

async function expectSync(state: string) {
  const result = await sync(state === "waiting" ? 1 : undefined);
  expect(result.state, result.stderr).toBe(state);
  return result.stderr;
}

async function setPortrait(file: string) {
  const library = await Library.open(tavern.home);
  const portrait = { role: "portrait", ref: await library.blobs.put(readFileSync(file)) };
  await library.edit(id, (draft) => ({ ...draft, body: { ...draft.body, media: { portrait } } }));
  await library.close();
}

async function openMenu() {
  await tab.page.locator("#extensionsMenuButton").click();
  await tab.page.locator("#extensionsMenu").getByText("Blocks & Variants").click();
  return tab.page.locator("dialog[open]:has(.persona-studio-menu)");
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  tavern = await runningSillyTavern({ enableUserAccounts: true });
  ({ id } = await studio("new", "Ash", "content=I tend the bar.", "sections.quirks=Hums at night."));
  await setPortrait(PICTURES[0]);
  await studio("link", id, "--to", "sillytavern");
});

test.afterAll(async () => {
  await tab?.close();
  await tavern.dispose();
});

test("with no tab open a change waits and says so, and the first tab takes it", async () => {
  expect(await expectSync("waiting")).toContain("No SillyTavern tab");
  expect((await studio("extension", "status", "sillytavern")).advice).toContain("reload");
  tab = await openTab("browser");
  await expect.poll(() => player().list()).toMatchObject([{ name: "Robin" }, { name: "Ash" }]);
  ({ key } = (await player().list())[1]);
  expect(await pictureDistance(await tab.select(key, "Ash"), PICTURES[0])).toBeLessThan(6);
  await expect(textBox()).toHaveValue("I tend the bar.\n\nQuirks: Hums at night.");
  await expectSync("same");
  expect(await studio("extension", "status", "sillytavern")).not.toHaveProperty("advice");
});

test("an edit here is in the open tab and in the next prompt, and one typed there arrives", async () => {
  await studio("set", id, "name=Ashley", "content={{user}} owns the bar.");
  await expectSync("sent");
  expect(await textThere()).toContain("owns the bar");
  expect(await nextPrompt(tab.page)).toContain("Ashley owns the bar.");

  await tab.select(key, "Ashley");
  await textBox().press("ControlOrMeta+End");
  await textBox().pressSequentially(" Snores.");
  await player().save();
  await expectSync("received");
  expect((await bodyHere()).sections).toEqual({ quirks: "Hums at night. Snores." });
});

test("a new portrait shows with no reload", async () => {
  await setPortrait(PICTURES[1]);
  await expectSync("sent");
  for (const place of [`.avatar-container[data-avatar-id="${key}"]`, '.mes[is_user="true"] .avatar'])
    await expect.poll(() => pictureDistance(tab.page.locator(place).first(), PICTURES[1])).toBeLessThan(6);
});

test("a persona that is deleted while the extension redraws the list stays deleted", async () => {
  const doomed = await player().add({ name: "Doomed", select: "false" });
  await studio("set", id, "content={{user}} still owns the bar.");
  await tab.page.evaluate((persona) => {
    const { powerUserSettings, SlashCommandParser } = SillyTavern.getContext();
    const realFetch = window.fetch;
    window.fetch = async (input, init) => {
      const isOurs = input === "/api/avatars/get" && powerUserSettings.persona_description.includes("still");
      if (!isOurs) return realFetch(input, init);
      window.fetch = realFetch;
      const list = await realFetch(input, init);
      await SlashCommandParser.commands["persona-delete"].callback({ persona, silent: "true" });
      return list;
    };
  }, doomed);
  await expectSync("sent");
  // The tab takes one delivery at a time, so this one follows the redraw.
  await studio("set", id, "content={{user}} owns the bar.");
  await expectSync("sent");
  expect((await player().list()).map(({ name }) => name)).toEqual(["Robin", "Ashley"]);
});

test("the persona in use comes from its working copy", async () => {
  await tab.page.evaluate(() => {
    const settings = SillyTavern.getContext().powerUserSettings;
    settings.persona_description = settings.persona_description.replace("Snores", "Dreams");
  });
  await player().save();
  await expectSync("received");
  expect((await bodyHere()).sections).toEqual({ quirks: "Hums at night. Dreams." });
});

test("what another extension adds during a reply is no edit, and ours follows the reply", async () => {
  await addDuringNextReply(tab.page, "It is raining.");
  const { prompt, finish } = await startReply(tab.page);
  await player().save();
  expect([prompt, settingsIn(tavern.server.user).power_user.persona_description]).toEqual(
    Array(2).fill(expect.stringContaining("It is raining.")),
  );
  await expectSync("same");
  await studio("set", id, "content=I sold the bar.");
  await expectSync("waiting");
  await finish();
  const next = await nextPrompt(tab.page);
  expect([next.includes("I sold the bar."), next.includes("raining")]).toEqual([true, false]);
  await expectSync("same");
  expect(await textThere()).toBe("I sold the bar.\n\nQuirks: Hums at night. Dreams.");
});

test("an edit that is undone there just after a sync stays undone", async () => {
  const text = await textThere();
  // The reply keeps the tab from taking the studio's answer in between.
  const { finish } = await startReply(tab.page);
  await player().edit(key, { description: `${text} Whistles.` });
  await expectSync("received");
  await player().edit(key, { description: text });
  await finish();
  expect(await nextPrompt(tab.page)).not.toContain("Whistles");
  await studio("sync", "--prefer", "app");
  expect([await textThere(), (await bodyHere()).sections.quirks]).toEqual([text, "Hums at night. Dreams."]);
});

test("the menu switches blocks, and the choice arrives with what was typed meanwhile", async () => {
  await studio("blocks", "add", id, "Coat", COAT, "--group", "Outfits", "--one-of");
  await studio("blocks", "add", id, "Gown", GOWN, "--group", "Outfits", "--off");
  await studio("blocks", "add", id, "Limp", LIMP, "--off");
  await studio("variants", "add", id, "At sea");
  await studio("set", id, "content=I am the ship's cook.", "--variant", "At sea");
  await expectSync("sent");
  await player().edit(key, { description: (await textThere()).replace("Hums", "Sings") });
  await tab.hidePersonas();

  const menu = await openMenu();
  await menu.getByRole("radio", { name: "Gown" }).check();
  await expect(textBox()).toHaveValue(/gown/);
  await menu.getByRole("checkbox", { name: "Limp" }).check();
  await expect(textBox()).toHaveValue(
    `I sold the bar.\n\nQuirks: Sings at night. Dreams.\n\n${GOWN}\n\n${LIMP}`,
  );
  await tab.screenshot("menu");
  await menu.getByText("Done").click();
  const prompt = await nextPrompt(tab.page);
  expect([COAT, GOWN, LIMP].map((text) => prompt.includes(text))).toEqual([false, true, true]);

  await expectSync("received");
  const body = await bodyHere();
  expect([body.sections, blocksOn(body), body.blocks.map(({ text }) => text)]).toEqual([
    { quirks: "Sings at night. Dreams." },
    ["Gown", "Limp"],
    [COAT, GOWN, LIMP],
  ]);
  await expectSync("same");
});

test("the commands switch blocks and variants, also after a reload, and name what they cannot find", async () => {
  await tab.load();
  const { page } = tab;
  expect(await slash(page, "/persona-block state=off limp")).toBe("off");
  expect(await slash(page, "/persona-variant at sea")).toBe("At sea");
  expect(await slash(page, "/persona-block Coat")).toBe("on");
  expect(await slash(page, "/persona-block")).toBe('["Coat"]');
  await expect(slash(page, "/persona-block Hat")).rejects.toThrow("Hat");
  await expect(slash(page, "/persona-variant Ashore")).rejects.toThrow("Ashore");
  await expect(slash(page, "/persona-block state=maybe Coat")).rejects.toThrow("on, off or toggle");
  expect(await textThere()).toBe(`I am the ship's cook.\n\nQuirks: Sings at night. Dreams.\n\n${COAT}`);

  await studio("set", id, "sections.quirks=Sings at dawn.");
  await expectSync("merged");
  expect(await textThere()).toBe(`I am the ship's cook.\n\nQuirks: Sings at dawn.\n\n${COAT}`);
  const body = await bodyHere();
  expect([body.content, blocksOn(body)]).toEqual(["I sold the bar.", ["Gown"]]);
  expect(await slash(page, "/persona-variant Base")).toBe("Base");
  expect(await textThere()).toBe(`I sold the bar.\n\nQuirks: Sings at dawn.\n\n${GOWN}`);
  await expectSync("received");
});

test("a copy whose variant is deleted goes on once the chat chooses another", async () => {
  await studio("variants", "add", id, "Ghost");
  await studio("set", id, "content=I haunt the bar.", "--variant", "Ghost");
  await sync();
  await expect(() => slash(tab.page, "/persona-variant Ghost")).toPass();
  await expectSync("received");
  await studio("variants", "remove", id, "Ghost");
  expect(await expectSync("missing")).toContain("variant was deleted");
  await slash(tab.page, "/persona-variant Base");
  await expectSync("same");
  expect((await bodyHere()).content).toBe("I sold the bar.");
  await studio("set", id, "content=I left the bar.");
  await expectSync("sent");
  expect(await textThere()).toMatch(/^I left the bar/);
});

test("importing the connected folder gives nobody the stock silhouette", async () => {
  const home = join(tavern.scratch, "reader");
  const run = async (...args: string[]) => JSON.parse((await runCli(home, [...args, "--json"])).stdout);
  await run("connect", "sillytavern", tavern.server.root);
  const robin = (await run("pull", "sillytavern")).find(({ name }) => name === "Robin");
  await run("import", tavern.server.user);
  expect((await run("show", robin.id)).body.media).toBeUndefined();
});

test("a second tab follows, and does not save an old text back", async () => {
  const second = await openTab("second");
  try {
    await player().edit(key, { description: (await textThere()).replace("dawn", "noon") });
    await expectSync("received");
    await expect(textBox(second)).toHaveValue(/noon/);
    await studio("set", id, "content=I bought it back.");
    await expectSync("sent");
    for (const each of [tab, second]) await expect(textBox(each)).toHaveValue(/^I bought it back/);
    await second.save();
    await expectSync("same");
  } finally {
    await second.close();
  }
});

test("the extension is updated and removed on request; without it, a change waits", async () => {
  const script = join(tavern.server.user, "extensions", "persona-studio", "index.js");
  writeFileSync(script, "// An earlier release.");
  expect(await studio("extension", "status", "sillytavern")).toMatchObject({ state: "outdated" });
  expect(await studio("extension", "install", "sillytavern")).toMatchObject({ state: "current" });
  expect(await studio("extension", "remove", "sillytavern")).toMatchObject({ state: "absent" });
  expect(existsSync(script)).toBe(false);
  await studio("set", id, "content=I keep bees.");
  expect(await expectSync("waiting")).toContain("Install the extension");
  await studio("extension", "install", "sillytavern");
  await expectSync("sent");
  expect(await textThere()).toMatch(/^I keep bees/);
});

test("each user of an install is a connection of its own", async () => {
  const post = (path: string, body: object) =>
    tab.page.evaluate(
      async ([path, body]) => {
        const headers = SillyTavern.getContext().getRequestHeaders();
        return (await fetch(path, { method: "POST", headers, body: JSON.stringify(body) })).status;
      },
      [path, body],
    );
  expect(await post("/api/users/create", { handle: "guest", name: "Guest" })).toBe(200);
  await expect(studio("connect", "sillytavern", tavern.server.root)).rejects.toThrow("default-user, guest");
  const guest = await studio("connect", "sillytavern", tavern.server.root, "--user", "guest");
  expect(await studio("extension", "status", guest.id)).toMatchObject({ state: "absent" });
  await studio("extension", "install", guest.id);
  await studio("link", (await studio("new", "Birch", "content=I row.")).id, "--to", guest.id);
  expect(await studio("sync", guest.id)).toMatchObject([{ isWaiting: true }]);
  expect(await player().list()).toMatchObject([{ name: "Robin" }, { name: "Ashley" }]);

  expect(await post("/api/users/login", { handle: "guest" })).toBe(200);
  await tab.load();
  await expect
    .poll(() => player().list())
    .toMatchObject([{ name: "Robin" }, { name: "Birch", description: "I row." }]);
});
