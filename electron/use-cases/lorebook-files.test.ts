/** Lorebooks in and out through the command line and the API. */

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "../../e2e/support/cli.ts";
import { startApi } from "../api/server.ts";
import { addOne, draft, scratchFolder } from "../library/testing/scratch-library.ts";
import { fileOf, jsonAt, REEDS } from "../sync/testing/lore-scene.ts";
import { editFileAt } from "../sync/testing/scene.ts";
import { openStudio } from "./open-studio.ts";

async function scene() {
  const studio = await openStudio(scratchFolder());
  onTestFinished(studio.close);
  const run = (...args) => runCli(studio.home, args);
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  return { studio, run, json, persona: await addOne(studio.library, draft("Ash", "Tends bar.")) };
}

test("the command line imports, lists, exports and updates a lorebook", async () => {
  const { run, json } = await scene();
  const bell = { uid: 0, key: ["bell"], comment: "Bell", content: "Cracked.", position: 5 };
  const path = fileOf("Tower.json", { entries: { 0: bell } });
  const [{ id, ...imported }] = await json("import", path);
  expect(imported).toMatchObject({ name: "Tower", entryCount: 1, personas: [] });
  expect(await json("lorebooks", "list")).toEqual([{ id, name: "Tower", entryCount: 1 }]);

  const out = scratchFolder();
  const to = (app) => ["lorebooks", "export", id.slice(0, 8), "--to", app, "--out", out];
  const { files } = await json(...to("sillytavern"));
  expect(readFileSync(files[0])).toEqual(readFileSync(path));
  expect(await run(...to("lumiverse"))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("--force"),
  });
  expect(await run(...to("risu"))).toMatchObject({ code: 2, stderr: expect.stringContaining("Choose from") });
  const marinara = await json(...to("marinara"));
  expect(marinara.losses).toMatchObject([
    { kind: "changed", message: expect.stringContaining("“Before the examples” to “After the character”") },
  ]);

  editFileAt(marinara.files[0], "Cracked", "Recast");
  expect(await json("import", marinara.files[0])).toMatchObject([{ id, outcome: "different" }]);
  expect(await json("import", marinara.files[0], "--update")).toMatchObject([{ id, outcome: "updated" }]);
  const [world] = (await json(...to("sillytavern"), "--force")).files;
  expect(jsonAt(world).entries[0]).toEqual({ ...bell, content: "Recast." });
}, 60_000);

test("the command line links a lorebook, and takes it along when asked", async () => {
  const { studio, run, json, persona } = await scene();
  const book = await studio.library.lorebooks.add(REEDS);
  expect((await json("lorebooks", "link", book, persona)).body.knowledgeRefs).toEqual(["Reeds"]);
  expect((await run("lorebooks", "list")).stdout).toContain("Reeds: 3 entries, linked by Ash");
  const exported = async (...flags) =>
    (await json("export", persona, "--to", "marinara", "--out", scratchFolder(), ...flags)).files.map(
      (file) => basename(file),
    );
  expect(await exported()).toEqual(["Ash.marinara.json"]);
  expect(await exported("--with-lorebooks")).toEqual(["Ash.marinara.json", "Reeds - lorebook.marinara.json"]);
  expect((await json("lorebooks", "unlink", book, persona)).body.knowledgeRefs).toBeUndefined();
  expect(await run("lorebooks", "link", "ffffffff", persona)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("lorebooks list"),
  });
}, 60_000);

test("the API lists, reads, links and exports a lorebook", async () => {
  const { studio, persona } = await scene();
  const entries = [{ ...REEDS.entries[0], kept: { lumiverse: { priority: 30 } } }];
  const id = await studio.library.lorebooks.add({ ...REEDS, entries });
  const { url, close } = await startApi(studio, { port: 0, token: "token" });
  onTestFinished(() => void close());
  const call = async (path, body?) => {
    const response = await fetch(`${url}/v1/${path}`, {
      headers: { authorization: "Bearer token", "content-type": "application/json" },
      ...(body && { method: "POST", body: JSON.stringify(body) }),
    });
    return response.ok ? response.json() : response.status;
  };

  expect(await call("lorebooks")).toEqual([{ id, name: "Reeds", entryCount: 1, usedBy: [] }]);
  expect(await call(`lorebooks/${id.slice(0, 8)}`)).toEqual({ ...REEDS, id, entries: [REEDS.entries[0]] });
  expect((await call(`lorebooks/${id}/link`, { persona })).usedBy).toEqual([{ id: persona, name: "Ash" }]);
  const { files, losses } = await call(`lorebooks/${id}/export`, { target: "sillytavern" });
  expect(JSON.parse(Buffer.from(files[0].base64, "base64").toString()).entries[0].comment).toBe("Ferry");
  expect(losses).toMatchObject([{ kind: "dropped", message: expect.stringContaining("priority") }]);
  const withPersona = await call(`personas/${persona}/export`, { target: "marinara", withLorebooks: true });
  expect(withPersona.files).toHaveLength(2);
  expect((await call(`lorebooks/${id}/link`, { persona, linked: false })).usedBy).toEqual([]);

  expect(await call("lorebooks/ffffffff")).toBe(404);
  expect(await call(`lorebooks/${id}/link`, { persona, variant: "None" })).toBe(404);
  expect(await call(`lorebooks/${id}/export`, { target: "risu" })).toBe(422);
  expect(await call(`lorebooks/${id}/export`, { target: "original" })).toBe(422);
});
