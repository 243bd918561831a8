import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { appRoot, assetPath } from "../../electron/resources.ts";
import { sampleInstall } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";
import { expectExtensionIn } from "../installed/extension.ts";
import { runCli } from "../support/cli.ts";
import { sample } from "../support/test.ts";
import { RESOURCES, test, User } from "./wine.ts";

const BOARD = assetPath("samples", "sabeline-oru", "board");
const copy = (from, to) => cpSync(from, to, { recursive: true });
const namesIn = (user) =>
  user
    .json("list")
    .map(({ name }) => name)
    .sort();

test("the launcher passes arguments and exit codes, and the library is in the user's AppData", ({ wine }) => {
  const launch = (...args) =>
    wine.run(["cmd", "/c", "persona-studio", ...args], { WINEPATH: `${RESOURCES}\\bin` });
  const { id, body } = JSON.parse(launch("new", "Zoë of the Reeds", "--json").stdout);
  expect(body.name).toBe("Zoë of the Reeds");
  const appData = wine.run(["cmd", "/c", "echo", "%LOCALAPPDATA%"]).stdout.trim();
  expect(readdirSync(wine.onDisk(`${appData}\\persona-studio\\Data\\personas`))).toEqual([`${id}.json`]);
  expect([launch("show", "nobody").code, launch("lisst").code]).toEqual([1, 2]);
});

test("import takes patterns, folders and zips, and knows a file again in another letter case", ({ user }) => {
  copy(sample("rolecall/twin-card.png"), user.onDisk("Cards [old]", "Tobiah é.PNG"));
  copy(sample("marinara/Juniper Vale.marinara.json"), user.onDisk("Cards [old]", "Juniper 柳.json"));
  copy(sample("sillytavern/default-user-20261225-171500.zip"), user.onDisk("Back ups", "深い", "tavern.zip"));

  expect(user.json("import", user.path("Cards [old]", "*.png"))).toMatchObject([
    {
      path: user.path("Cards [old]", "Tobiah é.PNG"),
      personas: [{ name: "Tobiah Quill", outcome: "added" }],
    },
  ]);
  const again = user.json("import", `${user.path("CARDS [OLD]")}"`).flatMap(({ personas }) => personas);
  expect(again).toMatchObject([
    { name: "Juniper Vale", outcome: "added" },
    { name: "Tobiah Quill", outcome: "same" },
  ]);
  user.json("import", user.path("Back ups").replaceAll("\\", "/"));
  expect(namesIn(user)).toEqual(expect.arrayContaining(["Wren Halloway", "Pip", "Tobiah Quill"]));
  expect(user.cli("import", user.path("*.nothing"))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("*.nothing"),
  });
});

test("a library of format 1 is migrated to what Linux makes of it", async ({ user }) => {
  for (const name of ["My library", "On Linux"])
    copy(join(appRoot, "fixtures", "library-format-1"), user.onDisk(name));
  const shelf = user.json("list");
  expect(shelf).toHaveLength(6);
  expect(shelf).toEqual(JSON.parse((await runCli(user.onDisk("On Linux"), ["list", "--json"])).stdout));
  expect(user.json("check")).toMatchObject({ personas: 6, trashed: 1, damaged: [] });
  const backup = (home) =>
    Object.keys(
      unzipSync(readFileSync(user.onDisk(home, "backups", "Before upgrade from format 1.zip"))),
    ).sort();
  expect(backup("My library")).toEqual(backup("On Linux"));
});

test("an exported file that was edited merges with our edit, and two personas merge", ({ user }) => {
  const { id } = user.json("new", "Ash", "content=I row the ferry at dusk. My coat is grey.");
  user.json("export", id, "--to", "rolecall-json", "--out", user.path("Out"));
  const [name] = readdirSync(user.onDisk("Out"));
  const file = user.onDisk("Out", name);
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("dusk", "dawn").replaceAll("\n", "\r\n"));
  user.json("set", id, "content=I row the ferry at dusk. My coat is green.");
  expect(user.json("import", user.path("OUT", name.toUpperCase()), "--update")).toMatchObject([
    { personas: [{ id, outcome: "updated", conflicts: [] }] },
  ]);

  const twin = user.json("new", "Ash", "sections.quirks=Hums.");
  expect(user.json("merge", id, twin.id, "--prefer", "keep").body).toMatchObject({
    content: "I row the ferry at dawn. My coat is green.",
    sections: { quirks: "Hums." },
  });
  expect(namesIn(user)).toEqual(["Ash"]);
});

test("export draws pictures, under names that Windows takes and tells apart", ({ user }) => {
  const names = ["CON", "nul.txt", "Wren", "WREN", 'Who? "Me": <a|b>.', "さくら"];
  const ids = names.map((name) => user.json("new", name, "content=Hello.").id);
  copy(assetPath("samples", "sprig", "portrait.webp"), user.onDisk("顔.webp"));
  user.json("portraits", "add", ids[0], "Face", user.path("顔.webp"));
  // Past Windows' old limit of 260 characters.
  const out = ["A long name ".repeat(10).trim(), "Another one ".repeat(10).trim()];
  const exportAll = ["export", ...ids, "--to", "card-png", "--out", user.path(...out)];

  expect(user.json(...exportAll).files).toHaveLength(names.length);
  const written = readdirSync(user.onDisk(...out));
  expect(new Set(written.map((name) => name.toLowerCase())).size).toBe(names.length);
  for (const name of written) {
    expect(name).not.toMatch(/^(con|nul)\.|[<>:"|?*]/i);
    expect(PNG.sync.read(readFileSync(user.onDisk(...out, name))).width).toBeGreaterThanOrEqual(400);
  }
  const read = user.json("inspect", user.path(...out)).map(({ personas }) => personas[0].body.name);
  expect(read.sort()).toEqual(names.toSorted());
  expect(user.cli(...exportAll)).toMatchObject({ code: 1, stderr: expect.stringContaining("--force") });
  user.json(...exportAll, "--force");
  expect(readdirSync(user.onDisk(...out))).toEqual(written);

  user.json("export", ids.at(-1), "--to", "sheet-png", "--out", user.path("Sheets"));
  const [sheet] = readdirSync(user.onDisk("Sheets"));
  expect(PNG.sync.read(readFileSync(user.onDisk("Sheets", sheet))).width).toBeGreaterThanOrEqual(400);
});

test("a board loads its stills and its clip", ({ user }) => {
  copy(join(BOARD, "appearance", "face.jpg"), user.onDisk("Mood 100%", "Appearance", "顔.JPG"));
  copy(join(BOARD, "star-chart.jpg"), user.onDisk("Mood 100%", "star chart.jpg"));
  copy(join(BOARD, "safe-by-morning.mp4"), user.onDisk("Mood 100%", "夜明け %d.mp4"));
  const { id } = user.json("new", "Sabeline");
  user.json("images", "set", id, user.path("Mood 100%"));
  const { files } = user.json("images", "status", id);
  expect(files).toMatchObject([
    { name: "顔.JPG", role: "appearance", status: "loaded" },
    { name: "star chart.jpg", role: "vibe", status: "loaded" },
    { name: "夜明け %d.mp4", role: "vibe", status: "loaded" },
  ]);
  expect(files[2].timestamps).toHaveLength(10);
});

test("a backup from Linux is restored, whatever its names, and goes back whole", async ({ user, wine }) => {
  const onLinux = async (home, ...args) => {
    const { code, stdout, stderr } = await runCli(user.onDisk(home), [...args, "--json"]);
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  const [{ personas }] = await onLinux("First", "import", sample("rolecall/twin-card.png"));
  const [{ id }] = personas;
  await onLinux("First", "images", "add", id, join(BOARD, "star-chart.jpg"));
  const [board] = readdirSync(user.onDisk("First", "boards"));
  const awkward = {
    "aux.jpg": "night-watch",
    "why?.jpg": "appearance/face",
    "STAR-CHART.jpg": "appearance/outfit",
  };
  for (const [name, from] of Object.entries(awkward)) {
    copy(join(BOARD, `${from}.jpg`), user.onDisk("First", "boards", board, name));
  }
  await onLinux("First", "backup", user.onDisk("Linux.zip"));

  const restored = user.json("restore", user.path("Linux.zip"));
  expect(restored).toMatchObject({ added: 1, damaged: [] });
  expect(restored.renamed).toHaveLength(3);
  const statuses = ({ files }) => files.map(({ status }) => status);
  expect(statuses(user.json("images", "status", id))).toEqual(Array(4).fill("loaded"));
  expect(user.json("backup", user.path("Sauvegarde é.zip"))).toMatchObject({ personas: 1, damaged: [] });

  const other = new User(wine, "Another computer");
  other.json("restore", user.path("Sauvegarde é.zip"));
  expect(other.json("show", id)).toEqual(user.json("show", id));
  await onLinux("Second", "restore", user.onDisk("Sauvegarde é.zip"));
  expect(statuses(await onLinux("Second", "images", "status", id))).toEqual(Array(4).fill("loaded"));
  expect(await onLinux("Second", "show", id)).toEqual(await onLinux("First", "show", id));
});

test("a stopped SillyTavern is kept in step, and gets the extension", async ({ user }) => {
  const tavern = await sampleInstall(user.onDisk("Silly Tavern"));
  const connection = user.json("connect", "sillytavern", user.path("Silly Tavern"));
  expect(connection.place).toBe(user.path("Silly Tavern", "data", "default-user"));
  user.cli("connect", "sillytavern", user.path("SILLY TAVERN"));
  expect(user.json("connections")).toHaveLength(1);
  const pip = user.json("pull", "sillytavern").find(({ name }) => name === "Pip");

  const { id } = user.json("new", "CON", "content=Ça va, さくら?");
  user.json("link", id, "--to", "sillytavern");
  const settings = tavern.settings();
  settings.power_user.persona_descriptions["1798218396220-Pip.png"].description = "Edited in the tavern.";
  writeFileSync(join(tavern.user, "settings.json"), JSON.stringify(settings));
  user.json("sync");

  const { personas, persona_descriptions } = tavern.settings().power_user;
  const avatar = Object.keys(personas).find((key) => personas[key] === "CON");
  expect(persona_descriptions[avatar].description).toBe("Ça va, さくら?");
  expect(existsSync(join(tavern.user, "User Avatars", avatar))).toBe(true);
  expect(user.json("show", pip.id).text).toBe("Edited in the tavern.");
  expect(new Set(user.json("sync").map(({ outcome }) => outcome))).toEqual(new Set(["same"]));

  user.json("extension", "install", "sillytavern");
  expectExtensionIn(tavern.user);
});
