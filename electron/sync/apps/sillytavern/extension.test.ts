/** What needs no tab. `e2e/sillytavern/extension.spec.ts` has the rest. */
import { once } from "node:events";
import { appendFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { range } from "es-toolkit";
import { expect, onTestFinished, test } from "vitest";
import { Wire } from "../../../../codecs/carriers/wire.ts";
import { backupCodec } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { DESCRIPTOR_KEYS } from "../../../../sillytavern-extension/protocol/personas.ts";
import { addOne, draft } from "../../../library/testing/scratch-library.ts";
import { companionState, installCompanion, removeCompanion } from "../../../use-cases/companions.ts";
import { connectedTo } from "../../testing/connected.ts";

async function linked() {
  const scene = await connectedTo(["sillytavern"]);
  const ash = await addOne(scene.library, draft("Ash", "I tend the bar."));
  await scene.link(ash);
  await scene.sync();
  const { install, connection } = scene.app;
  function change(edit) {
    const settings = install.settings();
    edit(settings);
    writeFileSync(join(install.user, "settings.json"), JSON.stringify(settings));
  }
  return { ...scene, ash, install, change, run: (useCase) => useCase(scene.studio, { connection }) };
}

test("it carries every key that the codec writes", () => {
  const body = { name: "Ash", content: "", identity: { pronouns: "she/her" } };
  expect(Object.keys(backupCodec.values({ body }, new Wire({ pme: {} })))).toEqual(DESCRIPTOR_KEYS);
});

test("the status says why it does not run", async () => {
  const { install, change, run } = await linked();
  expect((await run(installCompanion)).advice).toContain("reload");
  change((settings) => {
    settings.extension_settings = { disabledExtensions: ["third-party/persona-studio"] };
  });
  expect((await run(companionState)).advice).toContain("Manage extensions");
  appendFileSync(join(install.root, "config.yaml"), "extensions:\n  enabled: false\n");
  expect((await run(companionState)).advice).toContain("config.yaml");
});

test("once it is removed, what another extension has added to the working copy is still no edit", async () => {
  const { app, install, change, run, outcomes } = await linked();
  const { key } = await app.only();
  await run(installCompanion);
  await run(removeCompanion);
  change((settings) => {
    Object.assign(settings, { user_avatar: key, extension_settings: { persona_studio: { build: "last" } } });
    Object.assign(settings.power_user, {
      persona_description: "I tend the bar.\nIt rains.",
      ...{ persona_description_position: 0, persona_description_lorebook: "" },
    });
  });
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  install.setPort(server.address().port);
  expect(await outcomes()).toEqual(["same"]);
});

test("the last fifty backups of syncs stay, and all others", async () => {
  const { ash, install, set, sync } = await linked();
  const folder = join(install.user, "backups");
  const old = range(10, 70).map((year) => `persona-studio-sync-19${year}`);
  for (const name of [...old, "persona-studio-1900"]) mkdirSync(join(folder, name));
  await set(ash, { content: "I own the bar." });
  await sync();
  const left = readdirSync(folder);
  expect(left).toHaveLength(51);
  expect(left).toEqual(expect.arrayContaining(["persona-studio-1900", ...old.slice(12)]));
});

test("a deleted persona that SillyTavern brings back blank is missing, and no edit", async () => {
  const { library, app, pull, outcomes, bodyOf } = await connectedTo(["sillytavern"]);
  const key = app.add({ name: "Birch", description: "I row." });
  const [{ id }] = await pull();
  app.edit(key, { name: "[Unnamed Persona]", description: "" });
  expect(await outcomes()).toEqual(["missing"]);
  await pull();
  expect([await bodyOf(id), (await library.catalogue.all("personas")).length]).toMatchObject([
    { name: "Birch", content: "I row." },
    1,
  ]);
});

test("a persona of ours may be as blank as that", async () => {
  const { library, link, outcomes } = await connectedTo(["sillytavern"]);
  await link(await addOne(library, draft("[Unnamed Persona]", "")));
  expect([await outcomes(), await outcomes()]).toEqual([["sent"], ["same"]]);
});
