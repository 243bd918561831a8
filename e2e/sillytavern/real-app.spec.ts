import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, test } from "@playwright/test";
import { unzipSync } from "fflate";
import { Library } from "../../electron/library/library.ts";
import { revisionOf } from "../../electron/library/records.ts";
import { freePort, settingsIn } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { runCli } from "../support/cli.ts";
import { type Listener, listen } from "../support/listener.ts";
import { sample } from "../support/test.ts";
import { pictureDistance } from "./pictures.ts";
import { Server } from "./server.ts";
import { Tab } from "./tab.ts";

const USERS_DEFAULT = "user-default.png";
const SOURCE = sample("sillytavern/data/default-user");
const CARD = sample("rolecall/twin-card.png");
const NEW_TEXT = "{{user}} has moved inland. 灯台はもうない。\nتسكن الآن قرب النهر.";

let scratch: string;
let proxy: Listener;
let server: Server;
let tab: Tab;
let sent: { id: string; key: string; name: string; after: string };

const home = () => join(scratch, "library");
const stored = () => settingsIn(server.user).power_user;
const description = () => tab.page.locator("#persona_description");
const keysNamed = (name: string) =>
  Object.keys(stored().personas).filter((key) => stored().personas[key] === name);
const send = (id: string) =>
  runCli(home(), ["send-to-sillytavern", id, "--install", server.root, "--force", "--json"]);

async function studio(...args: string[]) {
  const { code, stdout, stderr } = await runCli(home(), [...args, "--json"]);
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function start(...flags: string[]) {
  await server.start(...flags);
  tab = await Tab.open(server.url, join(scratch, "browser"));
}

async function stop() {
  await tab.save();
  await tab.close();
  await server.stop();
}

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "real-tavern-"));
  proxy = await listen();
  server = await Server.create(join(scratch, "SillyTavern"), proxy.host);
  await start();
  await tab.select(USERS_DEFAULT, "Robin");
  await tab.page.locator("#lock_persona_default").click();
  await tab.save();
});

test.afterEach(() => expect(stored().default_persona, "the user's default persona").toBe(USERS_DEFAULT));

test.afterAll(async () => {
  await tab?.close();
  await server.stop();
  proxy.close();
  rmSync(scratch, { recursive: true, force: true });
});

test("our backup restores, with every persona's text and placement", async () => {
  const { files } = await studio("convert", SOURCE, "--to", "sillytavern", "--out", join(scratch, "backup"));
  expect(await tab.restore(files[0])).toContain("Personas restored");
  const { personas, persona_descriptions } = JSON.parse(readFileSync(files[0], "utf8"));
  expect(Object.keys(personas)).toHaveLength(8);
  expect(stored()).toMatchObject({ personas, persona_descriptions });
  for (const [key, name] of Object.entries<string>(personas)) {
    await tab.select(key, name);
    await expect(description()).toHaveValue(persona_descriptions[key].description);
  }
});

test("our bundle, by its own steps, shows text, portrait and lorebook", async () => {
  const out = join(scratch, "bundle");
  const { files } = await studio(
    "convert",
    SOURCE,
    "--persona",
    "Wren Halloway",
    "--to",
    "sillytavern-bundle",
    "--out",
    out,
  );
  const entries = Object.entries(unzipSync(readFileSync(files[0])));
  for (const [name, bytes] of entries) {
    const path = join(name.includes("/") ? server.user : out, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
  const [backup] = entries.find(([name]) => name.startsWith("personas_"));
  const [placeholder] = keysNamed("Wren Halloway");
  expect(await tab.restore(join(out, backup))).not.toContain("warnings");
  await tab.load();

  const portrait = join(SOURCE, "User Avatars", "1798218383027-WrenHalloway.png");
  expect(await pictureDistance(await tab.select(placeholder, "Wren Halloway"), portrait)).toBeGreaterThan(20);
  const card = await tab.select(keysNamed("Wren Halloway")[1], "Wren Halloway");
  expect(await pictureDistance(card, portrait)).toBeLessThan(6);
  await expect(description()).toHaveValue(/^I keep the lamp at Gullwing Light/);
  await expect(tab.page.locator("#persona_lore_button")).toHaveClass(/world_set/);
  const book = await tab.page.evaluate(() => {
    const { loadWorldInfo, powerUserSettings } = SillyTavern.getContext();
    return loadWorldInfo(powerUserSettings.persona_description_lorebook);
  });
  expect(book.entries).toEqual(
    JSON.parse(readFileSync(join(SOURCE, "worlds", "Harbor Notes.json"), "utf8")).entries,
  );
  await tab.screenshot("bundle");
});

test("Send refuses while it runs, and adds a persona once it has stopped", async () => {
  const [
    {
      personas: [{ id }],
    },
  ] = await studio("import", CARD);
  const before = stored().personas;
  expect(await send(id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("SillyTavern is running"),
  });
  expect(stored().personas).toEqual(before);

  await stop();
  const [change] = JSON.parse((await send(id)).stdout).changes;
  sent = { id, ...change };
  expect(change.action).toBe("add");
  await start("--port", String(await freePort()));
  const card = await tab.select(sent.key, sent.name);
  await expect(description()).toHaveValue(sent.after);
  expect(await pictureDistance(card, CARD)).toBeLessThan(6);
  expect(stored().personas).toEqual({ ...before, [sent.key]: sent.name });
  await tab.screenshot("added");
});

test("Send refuses on a port that the config does not name; an update shows its new text and portrait", async () => {
  const portrait = join(SOURCE, "User Avatars", "1798218396220-Pip.png");
  const library = await Library.open(home());
  const ref = await library.blobs.put(readFileSync(portrait));
  const body = {
    name: sent.name,
    content: NEW_TEXT,
    media: { portrait: { role: "portrait", ref, mime: "image/png" } },
  };
  await library.save(sent.id, { body }, revisionOf(await library.get(sent.id)));
  await library.close();
  expect((await send(sent.id)).stderr).toContain("SillyTavern is running");

  await stop();
  expect(JSON.parse((await send(sent.id)).stdout).changes).toMatchObject([
    { key: sent.key, action: "update" },
  ]);
  await start();
  // It is still the active persona, so nothing is clicked that would refresh the text.
  await expect(description()).toHaveValue(NEW_TEXT);
  expect(await pictureDistance(await tab.select(sent.key, sent.name), portrait)).toBeLessThan(6);
  await tab.screenshot("updated");
  expect(keysNamed(sent.name)).toEqual([sent.key]);
});

test("the prompt that it builds holds our preview's text, at every position", async () => {
  const character = await tab.openChat();
  for (const name of [
    "Wren Halloway",
    "Tobias Fenn",
    "Zoë Marigold",
    "Captain Juniper",
    "Pip",
    "Quiet Reader",
  ]) {
    await tab.select(keysNamed(name)[0], name);
    for (const [api, style] of [
      ["openai", "chat"],
      ["textgenerationwebui", "text"],
    ] as const) {
      const messages = (await tab.prompt(api)).map(({ content }) => content).join("\n");
      const flags = ["--lens", "sillytavern", "--persona", name, "--style", style, "--macros", "expanded"];
      const { text } = await studio("preview", SOURCE, ...flags);
      const label = `${name}, ${style} completion`;
      expect(text === "", label).toBe(name === "Quiet Reader");
      if (text)
        expect
          .soft(messages.split(text.replaceAll("{{char}}", character)), `${label}: ${text}\n${messages}`)
          .toHaveLength(2);
      else expect(messages, label).not.toContain("here for the library");
    }
  }
});
