import { readFileSync } from "node:fs";
import { Library } from "../electron/library/library.ts";
import { ASH, inspect } from "./support/copies.ts";
import { box, savedDraft } from "./support/editor.ts";
import { Shelf } from "./support/shelf.ts";
import { expect, sample, test } from "./support/test.ts";
import { answer, dialogOf, shelfRows } from "./support/transfer.ts";

test("three duplicates are found and become one", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const ref = await (await Library.open(studio.home)).blobs.put(
    readFileSync(sample("rolecall/twin-card.png")),
  );
  await shelf.stock([
    { body: { ...ASH, identity: { age: "31", height: "170 cm", tagline: "The night ferry" } } },
    { body: { ...ASH, identity: { age: "34" } }, tags: ["sea"] },
    { body: { ...ASH, traits: ["wary"], media: { portrait: { role: "portrait", ref } } } },
    { body: { name: "Bram", content: "A baker." } },
  ]);
  await expect(shelfRows(studio)).toHaveCount(4);
  await shelf.setView("Find duplicates…");
  await expect(dialogOf(studio)).toContainText("3 personas with the same text");
  await inspect(studio, "duplicates");
  for (const left of [2, 1]) {
    const merges = dialogOf(studio).getByRole("button", { name: "Merge…" });
    await expect(merges).toHaveCount(left);
    await merges.first().click();
    await expect(dialogOf(studio)).toContainText(/1 conflict|What changes/);
    for (const theirs of await dialogOf(studio).getByRole("radio", { name: "The other" }).all())
      await theirs.check();
    await studio.screenshot(`merge-duplicate-${left}`);
    await answer(studio, "Merge");
  }
  await expect(dialogOf(studio)).toContainText("No duplicates found");
  await answer(studio, "Done");
  await shelf.expectRows("Ash Verrin", "Bram");
  const [{ id, tags }] = JSON.parse((await studio.cli("list", "--json")).stdout).filter(
    ({ name }) => name === ASH.name,
  );
  expect(tags).toEqual(["sea"]);
  expect((await savedDraft(studio, id)).body).toMatchObject({
    ...ASH,
    traits: ["wary"],
    identity: { age: "34", height: "170 cm" },
  });
});

test("two unlike personas merge into the one that is chosen", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const english =
    "{{user}} keeps the lighthouse on the northern cape, and has not spoken to anyone since the supply boat stopped coming. She writes the weather in a ledger every hour.";
  const arabic =
    "{{user}} تاجرة خرائط تسافر بين المدن القديمة، وتحمل معها دفتراً صغيراً تكتب فيه أسماء كل من قابلتهم في الطريق الطويل إلى البحر.";
  const [, layla] = await shelf.stock([
    { body: { name: "Ilse", content: english } },
    { body: { name: "ليلى", content: arabic } },
  ]);
  await shelf.row("Ilse").click();
  await shelf.row("ليلى").click({ modifiers: ["ControlOrMeta"] });
  await studio.screenshot("merge-selection");
  await shelf.button("Merge").click();
  await answer(studio, "Cancel");
  await shelf.button("Clear selection").click();

  await shelf.rightClick("Ilse", "Merge with…");
  await expect(dialogOf(studio).getByRole("textbox")).toBeFocused();
  await inspect(studio, "merge-partner");
  await dialogOf(studio).getByRole("button", { name: /ليلى/ }).click();
  await dialogOf(studio).getByRole("radio", { name: /ليلى/ }).check();
  await answer(studio, "All from the one that stays");
  await dialogOf(studio).getByRole("radio", { name: "Both" }).check();
  await inspect(studio, "merge");
  await answer(studio, "Merge");
  await shelf.expectRows("ليلى");
  await expect(box(studio, "Name")).toHaveValue("ليلى");
  expect((await savedDraft(studio, layla)).body.content).toBe(`${arabic} ${english}`);

  await studio.command("undo");
  await shelf.expectRows("Ilse", "ليلى");
  await expect(box(studio, "Text")).toHaveText(arabic);
});

test("a version that was set aside offers the way back to one persona", async ({ studio }) => {
  const shelf = new Shelf(studio);
  const [id] = await shelf.stock([{ body: ASH }]);
  const { revision } = await studio.invoke("persona.load", { id });
  for (const content of ["She rows.", "She sails."])
    await studio.invoke("persona.save", { id, revision, draft: { body: { ...ASH, content } } });
  await shelf.row(/conflict/i).click();
  await expect(shelf.button("Merge them…")).toBeVisible();
  await inspect(studio, "set-aside");
  await shelf.button("Merge them…").click();
  await dialogOf(studio).getByRole("radio", { name: "The other" }).check();
  await answer(studio, "Merge");
  await expect(shelfRows(studio)).toHaveCount(1);
  expect((await studio.invoke("persona.load", { id })).draft.body.content).toBe("She rows.");
});
