/** An edit in one variant's copy, where the other variants were out of sight. */
import { expect, test } from "vitest";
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
  return { ...scene, texts };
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
