/** The second round: the base and a variant go out as two personas, one is edited there, and both come back. */
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { combinePersonas } from "../library/combine-personas.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { scene } from "../sync/testing/scene.ts";

const COAT = { id: "coat", label: "Coat", text: "A coat.", enabled: true };
const SPACE = { id: "space", name: "Space", overrides: ["content"], body: { name: "", content: "Stars." } };
const jsonAt = (path) => JSON.parse(readFileSync(path, "utf8"));

async function editedIn(target, edit) {
  const { library, bring, exportTo } = await scene();
  const [id] = await library.add([
    { body: { name: "Kestrel", content: "River.", blocks: [COAT] }, variants: [SPACE] },
  ]);
  const { path, losses } = await exportTo(target, id, { allVariants: true });
  const file = jsonAt(path);
  edit(Object.values(file.persona_descriptions ?? file.personas));
  writeFileSync(path, JSON.stringify(file));
  const results = await bring(path, "update");
  const record = await library.get(id);
  const texts = [undefined, "Space"].map((variant) => injectedText(resolve(record, variant)));
  return { texts, results, losses, again: await bring(path) };
}

test.each([
  [0, ["River.", "Stars.\n\nA coat."]],
  [1, ["River.\n\nA coat.", "Stars."]],
])("an add-on that is deleted in copy %i stays on in the other", async (index, expected) => {
  const { texts, again } = await editedIn("lumiverse", (rows) => rows[index].metadata.addons.pop());
  expect(texts).toEqual(expected);
  expect(again).toMatchObject([{ outcome: "same" }, { outcome: "same" }]);
});

test("an add-on that is deleted in every copy is sent by none", async () => {
  const { texts } = await editedIn("lumiverse", (rows) => rows.map((row) => row.metadata.addons.pop()));
  expect(texts).toEqual(["River.", "Stars."]);
});

test.each([
  [0, ["River.\n\nA coat.\n\nA laser.", "Stars.\n\nA coat."]],
  [1, ["River.\n\nA coat.", "Stars.\n\nA coat.\n\nA laser."]],
])(
  "a paragraph that is added to copy %i does not reach the other through the last block",
  async (index, expected) => {
    const { texts, again } = await editedIn("sillytavern", (rows) => {
      rows[index].description += "\n\nA laser.";
    });
    expect(texts).toEqual(expected);
    expect(again).toMatchObject([{ outcome: "same" }, { outcome: "same" }]);
  },
);

test("a block's reworded text reaches every variant, and the reports say which copy is meant", async () => {
  const { texts, results, losses } = await editedIn("sillytavern", (rows) => {
    rows[1].description = "Stars.\n\nA red coat.";
  });
  expect(texts).toEqual(["River.\n\nA red coat.", "Stars.\n\nA red coat."]);
  expect(results.map(({ variant }) => variant)).toEqual([undefined, "Space"]);
  expect(losses.map(({ variant }) => variant)).toEqual([undefined, "Space"]);
});

test("combined personas each go out with what their own file held", async () => {
  const { library, bring, exportTo } = await scene();
  const ids = [];
  for (const nameColor of ["#111111", "#222222"]) {
    const file = jsonAt(sample("marinara/Juniper Vale.marinara.json"));
    Object.assign(file.data, { nameColor, description: `Signs in ${nameColor}.` });
    const path = `${scratchFolder()}/juniper.json`;
    writeFileSync(path, JSON.stringify(file));
    ids.push((await bring(path, "keep-both"))[0].id);
  }
  await combinePersonas(library, ids[0], [{ id: ids[1], name: "Older" }]);
  for (const target of ["marinara", "original"]) {
    const { paths } = await exportTo(target, ids[0], { allVariants: true });
    expect(paths.map((path) => jsonAt(path).data.nameColor)).toEqual(["#111111", "#222222"]);
  }
});

test("two copies that reword one block are a conflict that names it", async () => {
  const { results } = await editedIn("lumiverse", ([base, space]) => {
    base.metadata.addons[0].content = "A cape.";
    space.metadata.addons[0].content = "A suit.";
  });
  expect(results[1].conflictNames).toEqual({ "blocks.coat": "Block “Coat”" });
});
