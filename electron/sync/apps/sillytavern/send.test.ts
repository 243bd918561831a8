import { randomUUID } from "node:crypto";
import {
  chmodSync,
  chownSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { imageMeta } from "image-meta";
import { expect, test } from "vitest";
import { sample } from "../../../../codecs/testing/samples.ts";
import { runCli } from "../../../../e2e/support/cli.ts";
import { writeDurably } from "../../../files/durable-files.ts";
import { localImaging as imaging } from "../../../imaging/imaging.ts";
import { importPaths } from "../../../import/import.ts";
import { revisionOf } from "../../../library/records.ts";
import {
  addOne,
  draft,
  filesUnder,
  rewrite,
  scratchFolder,
  scratchLibrary,
} from "../../../library/testing/scratch-library.ts";
import { planSending } from "./send.ts";
import { sampleInstall } from "./testing/sample-install.ts";

const WREN = "1798218383027-WrenHalloway.png";
const TOBIAS = "1798218387668-TobiasFenn.png";

/** An install, and a library that has imported it. */
async function scene() {
  const install = await sampleInstall(join(scratchFolder(), "SillyTavern"));
  const library = await scratchLibrary();
  const { files } = await importPaths(library, [install.root]);
  const idOf = (key) => files.flatMap(({ personas }) => personas).find((found) => found.key === key).id;
  const read = (...path) => readFileSync(join(install.user, ...path));
  const plan = (...ids) => planSending({ library, imaging }, ids, install.user, {});
  async function send(...ids) {
    const sending = await plan(...ids);
    return { ...sending.plan, backup: await sending.apply() };
  }
  async function edit(id, changes) {
    const stored = await library.get(id);
    await library.save(id, { ...stored, body: { ...stored.body, ...changes } }, revisionOf(stored));
  }
  const snapshot = () => filesUnder(install.user).map((file) => [file, read(file).toString("base64")]);
  return { ...install, library, idOf, read, plan, send, edit, snapshot };
}

test("a send clears away what a killed one left in the install", async () => {
  const { user, idOf, edit, send } = await scene();
  const leftovers = ["settings.json", join("User Avatars", WREN)].map((name) =>
    join(user, `${name}.${randomUUID()}.tmp`),
  );
  for (const path of leftovers) {
    writeFileSync(path, "half");
    utimesSync(path, 1, 1);
  }
  await edit(idOf(WREN), { content: "Changed." });
  await send(idOf(WREN));
  expect(leftovers.filter(existsSync)).toEqual([]);
});

test("planning writes nothing; an update changes its own span alone, after a backup", async () => {
  const { library, idOf, read, plan, snapshot } = await scene();
  const [before, files] = [read("settings.json").toString(), snapshot()];
  await rewrite(library, idOf(TOBIAS), "Found at last.");
  const sending = await plan(idOf(TOBIAS));
  const [change] = sending.plan.changes;
  expect(change).toMatchObject({
    key: TOBIAS,
    action: "update",
    after: "Found at last.",
    hasNewPortrait: false,
  });
  expect(sending.plan.losses).toEqual([]);
  expect(snapshot()).toEqual(files);

  const backup = await sending.apply();
  expect(read("settings.json").toString()).toBe(before.replace(change.before, change.after));
  expect(readFileSync(join(backup, "settings.json"), "utf8")).toBe(before);
});

test("the active persona's working copy follows, since the prompt is built from it", async () => {
  const { idOf, edit, send, settings } = await scene();
  const chatInjection = { position: "in_chat", depth: 5, role: "user" };
  await edit(idOf(WREN), { name: "レン", content: "灯台守。", chatInjection });
  const { changes } = await send(idOf(WREN), idOf("user-default.png"));
  expect(changes.map(({ alsoChanged }) => alsoChanged)).toEqual([
    ["the name (was “Wren Halloway”)", "the placement"],
    [],
  ]);
  expect(settings()).toMatchObject({
    username: "レン",
    power_user: {
      default_persona: WREN,
      persona_description: "灯台守。",
      persona_description_position: 4,
      persona_description_depth: 5,
      persona_description_role: 1,
      persona_description_lorebook: "Harbor Notes",
    },
  });
});

test("a new persona arrives with a picture, beside its namesake, and is updated the next time", async () => {
  const { library, read, send, settings } = await scene();
  const before = settings();
  const id = await addOne(library, draft("Wren Halloway", "Another Wren."));
  const [{ key, action }] = (await send(id)).changes;
  expect(action).toBe("add");
  expect(imageMeta(read("User Avatars", key))).toMatchObject({ type: "png", width: 512, height: 768 });
  expect(settings()).toMatchObject(before);

  await rewrite(library, id, "Changed.");
  expect((await send(id)).changes).toMatchObject([{ key, action: "update", hasNewPortrait: false }]);
  expect(settings().power_user.persona_descriptions[key].description).toBe("Changed.");
});

test("a duplicate does not overwrite the persona that it was copied from", async () => {
  const { library, idOf, send } = await scene();
  const [copy] = await library.duplicate([idOf(WREN)]);
  expect(await send(copy)).toMatchObject({ changes: [{ action: "add" }], books: [] });
});

test("the first-run persona is still recognised after it was renamed", async () => {
  const { idOf, edit, send } = await scene();
  const id = idOf("user-default.png");
  await edit(id, { name: "Robin Redbreast" });
  await send(id);
  expect((await send(id)).changes).toMatchObject([{ key: "user-default.png", action: "update" }]);
});

test("a new portrait replaces the old one, which is backed up, and its thumbnail goes", async () => {
  const { library, idOf, edit, read, send, user } = await scene();
  const [old, thumbnail] = [read("User Avatars", WREN), join(user, "thumbnails", "persona", WREN)];
  await writeDurably(thumbnail, old);
  const ref = await library.blobs.put(readFileSync(sample("rolecall/twin-card.png")));
  await edit(idOf(WREN), { media: { portrait: { role: "portrait", ref, mime: "image/png" } } });
  const { backup, losses } = await send(idOf(WREN));
  expect(losses).toMatchObject([{ message: expect.stringContaining("512 × 768") }]);
  expect(read("User Avatars", WREN).equals(old)).toBe(false);
  expect(readFileSync(join(backup, "User Avatars", WREN)).equals(old)).toBe(true);
  expect(existsSync(thumbnail)).toBe(false);
});

test("a lorebook edited in SillyTavern is not replaced, and stays linked", async () => {
  const { library, idOf, read, send, settings, user } = await scene();
  const linkOf = (key) => settings().power_user.persona_descriptions[key].lorebook;
  writeFileSync(join(user, "worlds", "Harbor Notes.json"), '{"entries":{}}');
  expect((await send(idOf(WREN))).books).toEqual([]);
  expect(linkOf(WREN)).toBe("Harbor Notes");

  // To a persona that is new there, it is somebody else's book.
  const { books, changes } = await send(...(await library.duplicate([idOf(WREN)])));
  expect([books, linkOf(changes[0].key)]).toEqual([["Harbor Notes (2)"], "Harbor Notes (2)"]);
  expect(read("worlds", "Harbor Notes.json").toString()).toBe('{"entries":{}}');
});

test.skipIf(process.platform === "win32")("private settings stay private", async () => {
  const { idOf, send, user } = await scene();
  chmodSync(join(user, "settings.json"), 0o600);
  const { backup } = await send(idOf(WREN));
  for (const folder of [user, backup])
    expect(statSync(join(folder, "settings.json")).mode & 0o777).toBe(0o600);
});

test.runIf(process.getuid?.() === 0)("under sudo, the install stays its owner's", async () => {
  const { library, send, user } = await scene();
  const paths = () => readdirSync(user, { recursive: true }).map((path) => join(user, path));
  for (const path of paths()) chownSync(path, 1000, 1000);
  await send(await addOne(library, draft("Ash", "Tends bar.")));
  expect(paths().filter((path) => statSync(path).uid !== 1000)).toEqual([]);
});

test("settings that changed after the plan, or are damaged, are left alone", async () => {
  const { idOf, plan, snapshot, user } = await scene();
  const sending = await plan(idOf(WREN));
  writeFileSync(join(user, "settings.json"), '{"power_user": {"personas"');
  const files = snapshot();
  await expect(sending.apply()).rejects.toThrow("have changed");
  await expect(plan(idOf(WREN))).rejects.toThrow(/settings\.json.*cut off/);
  expect(snapshot()).toEqual(files);
});

test("the command shows the change, and makes it only with --force", async () => {
  const { library, root, settings, snapshot } = await scene();
  const run = (...args) => runCli(library.home, ["send-to-sillytavern", ...args, "--install", root]);
  const [id, nameless] = await library.add([draft("Ash", "Tends bar."), draft("", "Nobody.")]);
  const files = snapshot();
  expect(await run(id)).toMatchObject({ code: 0, stdout: expect.stringMatching(/add +Ash.*--force/s) });
  expect(await run(nameless, "--force")).toMatchObject({ code: 1, stderr: expect.stringContaining("name") });
  expect(snapshot()).toEqual(files);
  const { changes } = JSON.parse((await run(id, "--force", "--json")).stdout);
  expect(settings().power_user.personas[changes[0].key]).toBe("Ash");
  expect(JSON.parse((await run(id, "--force", "--json")).stdout).backup).toBeNull();
  await rewrite(library, id, "Owns the bar.");
  expect((await run(id)).stdout).toContain("  - Tends bar.\n  + Owns the bar.");
});

test("a portrait that cannot be read is named, and the install keeps its own", async () => {
  const { library, idOf, read, send, edit } = await scene();
  const before = read("User Avatars", WREN);
  await edit(idOf(WREN), {
    content: "New.",
    media: { portrait: { role: "portrait", ref: await library.blobs.put(Buffer.from("torn")) } },
  });
  const { losses } = await send(idOf(WREN));
  expect(losses[0]).toMatchObject({ persona: "Wren Halloway", field: "media.portrait", kind: "dropped" });
  expect(read("User Avatars", WREN)).toEqual(before);
  expect(read("settings.json").toString()).toContain("New.");
});
