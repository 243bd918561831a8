import { expect, it } from "vitest";
import { resolve } from "../../shared/persona/variants.ts";
import { scratchLibrary } from "../library/testing/scratch-library.ts";
import { addBlock, addSharedBlock, changeBlock, removeBlock, switchBlock } from "./blocks.ts";
import { addVariant, resetVariant } from "./variants.ts";

async function dressed() {
  const library = await scratchLibrary();
  const [id, other] = await library.add(["Kestrel", "Wren"].map((name) => ({ body: { name, content: "" } })));
  const studio = { library };
  await addBlock(studio, { id, label: "Coat", text: "A coat.", group: "Outfits", oneOf: true });
  await addBlock(studio, { id, label: "Limp", text: "A limp." });
  await addBlock(studio, { id, label: "Gown", text: "A gown.", group: "outfits" });
  const shape = async (variant?: string) =>
    resolve(await library.get(id), variant).body.blocks.map(
      ({ label, enabled }) => `${enabled ? "+" : "-"}${label}`,
    );
  return { library, studio, id, other, shape };
}

it("puts a block with its group, in any letter case, and moves, relabels and removes it", async () => {
  const { studio, id, shape } = await dressed();
  expect(await shape()).toEqual(["-Coat", "+Gown", "+Limp"]);
  await changeBlock(studio, { id, block: "limp", label: "Cane", position: 1 });
  await removeBlock(studio, { id, block: "Coat" });
  expect(await shape()).toEqual(["+Cane", "+Gown"]);
});

it.each([
  [{ label: " " }, "A block needs a label."],
  [{ label: "coat" }, "There is a block “coat” already."],
  [{ text: "Other.", position: 4 }, "from 1 to 3"],
  [{ oneOf: true }, "needs a group"],
])("refuses %j, and changes nothing", async (change, message) => {
  const { library, studio, id } = await dressed();
  const before = await library.get(id);
  await expect(changeBlock(studio, { id, block: "Limp", ...change })).rejects.toThrow(message);
  expect(await library.get(id)).toEqual(before);
});

it("edits a shared block once", async () => {
  const { library, studio, id, other } = await dressed();
  await changeBlock(studio, { id, block: "Limp", shared: true });
  await addSharedBlock(studio, { id: other, block: "limp" });
  await changeBlock(studio, { id, block: "Limp", text: "A bad limp." });
  expect((await library.get(other)).body.blocks).toMatchObject([{ text: "A bad limp." }]);
});

it("resets a variant's switch", async () => {
  const { studio, id, shape } = await dressed();
  await addVariant(studio, { id, name: "Young" });
  await switchBlock(studio, { id, variant: "Young", block: "Limp", enabled: false });
  await resetVariant(studio, { id, variant: "young", fields: ["blocks.limp"] });
  expect(await shape("Young")).toEqual(await shape());
});
