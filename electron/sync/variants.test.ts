/** An edit in one variant's copy, where the other variants were out of sight. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withLorebook } from "../../shared/lorebook/lorebook-refs.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { addOne } from "../library/testing/scratch-library.ts";
import { connectedTo } from "./testing/connected.ts";

async function variantIn(id) {
  const scene = await connectedTo([id]);
  const ash = await addOne(scene.library, {
    body: {
      name: "Ash",
      content: "I row.",
      blocks: [{ id: "coat", label: "Coat", text: "Wears a coat.", enabled: true }],
    },
    variants: [{ id: "space", name: "Space", overrides: [], body: { name: "", content: "" } }],
  });
  await scene.link(ash, "Space");
  await scene.sync();
  const texts = async () => {
    const record = await scene.library.get(ash);
    return [undefined, "space"].map((variant) => injectedText(resolve(record, variant)));
  };
  return { ...scene, ash, texts };
}

test("an add-on that is deleted there is only switched off in that variant", async () => {
  const { app, outcomes, texts } = await variantIn("lumiverse");
  const [{ id, metadata }] = await app.raw();
  await app.edit(id, { metadata: { ...metadata, addons: [] } });
  await outcomes();
  expect([await texts(), await outcomes()]).toEqual([["I row.\n\nWears a coat.", "I row."], ["same"]]);
});

test("a paragraph that is added under a block there stays in that variant", async () => {
  const { app, outcomes, texts } = await variantIn("sillytavern");
  const { key, description } = await app.only();
  await app.edit(key, { description: `${description}\n\nFloats.` });
  expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
  expect(await texts()).toEqual([description, `${description}\n\nFloats.`]);
});

test("a variant's export names what moved, and none of the studio's own marks", async () => {
  const { app, outcomes, exportTo, set, ash } = await variantIn("lumiverse");
  await set(ash, { "identity.tagline": "Rower" });
  await outcomes();
  await app.edit((await app.only()).key, { description: "I sail." });
  expect(await outcomes()).toEqual(["received"]);
  const { losses, path } = await exportTo("marinara", ash, { variant: "Space" });
  expect(losses.map(({ message }) => message)).toEqual([
    "Tagline stands in for the brief.",
    "Block “Coat” is folded into the text.",
  ]);
  expect(JSON.parse(readFileSync(path, "utf8")).data.comment).toBe("Rower · Space");
});

test("a variant's original file does not name a lorebook by the app's id", async () => {
  const { app, outcomes, exportTo, library, ash } = await variantIn("lumiverse");
  for (const name of ["Harbour", "Tower"]) {
    const book = await library.lorebooks.get(
      await library.lorebooks.add({ name, settings: {}, entries: [] }),
    );
    await library.edit(ash, (draft) => withLorebook(draft, book));
  }
  await outcomes();
  await app.edit((await app.only()).key, { description: "I sail." });
  await outcomes();
  const { losses } = await exportTo("original", ash, { variant: "Space" });
  expect(losses.find(({ field }) => field === "knowledgeRefs").message).toBe(
    "Lorebooks are narrowed to the one that this file links already.",
  );
});
