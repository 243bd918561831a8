/** One persona and its copies, through the real command line. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../../e2e/support/cli.ts";
import { draft, scratchFolder } from "../../library/testing/scratch-library.ts";
import { editFileAt, scene } from "../../sync/testing/scene.ts";

async function commandLine() {
  const studio = await scene();
  const run = (...args) => runCli(studio.library.home, [...args, "--json"]);
  return { ...studio, run, json: async (...args) => JSON.parse((await run(...args)).stdout) };
}

test("a persona goes to three apps, and comes back as one with all three sentences", async () => {
  const { json } = await commandLine();
  const { id } = await json(
    "new",
    "Ash",
    "content=I tend the bar.",
    "sections.quirks=Hums at night.",
    "sections.history=Born at sea.",
  );
  const edits = {
    sillytavern: ["I tend the bar.", "I own the inn."],
    "lumiverse-archive": ["Hums at night.", "Counts stairs."],
    marinara: ["Born at sea.", "Raised by crows."],
  };
  const paths = [];
  for (const [target, [from, to]] of Object.entries(edits)) {
    paths.push(...(await json("export", id, "--to", target, "--out", scratchFolder())).files);
    editFileAt(paths.at(-1), from, to);
  }
  const results = await json("import", ...paths, "--update");
  expect(results.flatMap(({ personas }) => personas)).toMatchObject(
    paths.map(() => ({ id, outcome: "updated", conflicts: [] })),
  );
  expect(await json("list")).toHaveLength(1);
  expect(await json("show", id)).toMatchObject({
    text: "I own the inn.\n\nQuirks: Counts stairs.\n\nHistory: Raised by crows.",
    body: { content: "I own the inn." },
    links: [{ platform: "sillytavern" }, { platform: "lumiverse" }, { platform: "marinara" }],
  });
});

test("two imports of one file at once add each persona once", async () => {
  const { json, library } = await commandLine();
  const keys = Array.from({ length: 200 }, (_, index) => `${1_700_000_000_000 + index}-p.png`);
  const byKey = (value) => Object.fromEntries(keys.map((key) => [key, value(key)]));
  const path = join(scratchFolder(), "personas.json");
  writeFileSync(
    path,
    JSON.stringify({
      personas: byKey(String),
      persona_descriptions: byKey((description) => ({ description })),
    }),
  );
  const both = await Promise.all([json("import", path), json("import", path)]);
  expect(both.map(([{ personas }]) => personas.at(-1).outcome).sort()).toEqual(["added", "same"]);
  expect(await library.list()).toHaveLength(200);
});

test("of several sends at once, none is lost", async () => {
  const { run, library, install } = await commandLine();
  const { root, settings } = await install();
  const names = ["Ash", "Bea", "Cy"];
  const ids = await library.add(names.map((name) => draft(name, "Hello.")));
  const runs = await Promise.all(
    ids.map((id) => run("send-to-sillytavern", id, "--install", root, "--force")),
  );
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(Object.values(settings().power_user.personas)).toEqual(expect.arrayContaining(names));
});

test("duplicates are found and merged, and both sets of links go on working", async () => {
  const { run, json, library, exportTo, bring, bodyOf } = await commandLine();
  const sections = { quirks: "Hums at night.", history: "Born at sea." };
  const [flat, rich] = await library.add([
    { ...draft("Ash", "I tend the bar.\n\nQuirks: Sings at night.\n\nHistory: Born at sea."), tags: ["old"] },
    { body: { name: "Ash", content: "I tend the bar.", sections } },
    draft("Ash", "Somebody else of that name."),
  ]);
  const { path } = await exportTo("sillytavern", flat);
  await exportTo("marinara", rich);
  expect(await json("duplicates")).toEqual([
    { reason: "similar-text", personas: [rich, flat].map((id) => ({ id, name: "Ash" })) },
  ]);
  expect(await run("merge", rich, flat)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/differ in Quirks.*--prefer keep, other or both/),
  });
  expect((await json("merge", rich, flat, "--prefer", "other")).links).toMatchObject([
    { platform: "marinara" },
    { platform: "sillytavern" },
  ]);
  expect(await library.list({ scope: { kind: "trash" } })).toMatchObject([{ id: flat }]);

  editFileAt(path, "at sea", "ashore");
  expect(await bring(path, "update")).toMatchObject([{ id: rich, conflicts: [] }]);
  expect((await bodyOf(rich)).sections).toEqual({ quirks: "Sings at night.", history: "Born ashore." });
  expect((await library.get(rich)).tags).toEqual(["old"]);
});

test("a send that is held back names the block by its label", async () => {
  const { run, library, install, set } = await commandLine();
  const { root, send, change } = await install();
  const coat = (text) => [{ id: "b7", label: "Coat", text, enabled: true }];
  const pme = (text) => ({ blocks: [{ type: "item", id: "b7", title: "Coat", text, enabled: true }] });
  const [id] = await library.add([draft("Ash", "I tend the bar.")]);
  const [{ key }] = await send(id);
  await set(id, { blocks: coat("A red coat.") });
  change(({ persona_descriptions }) =>
    Object.assign(persona_descriptions[key], { pme: pme("A blue coat.") }),
  );
  const { code, stderr } = await run("send-to-sillytavern", id, "--install", root);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/both sides changed [^.]*Coat/)]);
});

test("a refusal that a flag lifts names the flag", async () => {
  const { run, json } = await commandLine();
  const folder = scratchFolder();
  writeFileSync(join(folder, "Ash.txt"), "I row.");
  for (const command of ["inspect", "import"])
    expect((await json(command, folder))[0].error).toContain("Add --text-files");
  expect((await run("convert", folder, "--to", "text", "--out", folder)).stderr).toContain(
    "Add --text-files",
  );
});
