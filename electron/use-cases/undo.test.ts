import { expect, onTestFinished, test } from "vitest";
import { addOne } from "../library/testing/scratch-library.ts";
import { loreScene, REEDS } from "../sync/testing/lore-scene.ts";
import { editFileAt, scene } from "../sync/testing/scene.ts";
import { mergeTwo } from "./links.ts";
import { openStudio } from "./open-studio.ts";
import { deleteForGood } from "./purge.ts";
import { beginStep, endStep, takeStep } from "./undo.ts";

const ASH = { body: { name: "Ash", content: "I tend the bar. I know everyone." } };

async function setUp() {
  const world = await scene();
  const studio = await openStudio(world.library.home);
  onTestFinished(() => studio.close());
  const id = await addOne(world.library, ASH);
  const { path } = await world.exportTo("sillytavern", id);
  editFileAt(path, "the bar", "the inn");
  async function undoable(ids, action) {
    const step = await beginStep(studio, { ids });
    await endStep(studio, { step, made: (await action()) ?? [] });
    return (direction) => takeStep(studio, { step, direction });
  }
  const shelf = async () =>
    Promise.all(
      (await world.library.list()).map(async ({ id }) => ({
        ...(await world.library.get(id)),
        updatedAt: "",
      })),
    );
  return { ...world, studio, id, path, undoable, shelf };
}

test.each(["update", "keep-both"])("after %s is undone, the file's change waits again", async (choice) => {
  const { id, path, bring, undoable, shelf } = await setUp();
  const before = await shelf();
  const take = await undoable([id], async () =>
    (await bring(path, choice)).flatMap((result) => (result.outcome === "added" ? result.id : [])),
  );
  const after = await shelf();
  await take("undo");
  expect(await shelf()).toEqual(before);
  expect(await bring(path)).toMatchObject([{ id, outcome: "different", conflicts: [] }]);
  await take("redo");
  expect(await shelf()).toEqual(after);
  expect(await bring(path)).toMatchObject([{ outcome: "same" }]);
});

async function merged() {
  const world = await setUp();
  const keep = await addOne(world.library, { body: { name: "Bram", content: "A baker." }, tags: ["town"] });
  await world.library.organise([world.id], { tags: ["sea"], folder: "Coast" });
  const before = await world.shelf();
  const take = await world.undoable([keep, world.id], () =>
    mergeTwo(world.studio, { keep, other: world.id, sides: {}, prefer: "both" }),
  );
  return { ...world, keep, before, take };
}

test("an undone merge gives each its own text, filing and links, and leaves a later star", async () => {
  const { library, keep, before, take, shelf } = await merged();
  await library.organise([keep], { favourite: true });
  await take("undo");
  expect(await shelf()).toEqual([before[0], { ...before[1], favourite: true }]);
});

test.each([
  ["Bram has changed since", ({ set, keep }) => set(keep, { content: "Written by a command." })],
  ["deleted for good", ({ studio, id }) => deleteForGood(studio, [id])],
])("a merge stays whole when %s", async (cause, meanwhile) => {
  const world = await merged();
  await meanwhile(world);
  const now = await world.shelf();
  await expect(world.take("undo")).rejects.toThrow(cause);
  expect(await world.shelf()).toEqual(now);
});

async function lorebookEditedElsewhere() {
  const world = await loreScene();
  const studio = await openStudio(world.library.home);
  onTestFinished(() => studio.close());
  const id = await world.lorebooks.add(REEDS);
  const { path } = await world.exportLore(id, "sillytavern");
  editFileAt(path, "noon", "dusk");
  await world.reword(id, "red", "green");
  const shelf = async () =>
    Promise.all(
      (await world.lorebooks.list()).map(async ({ id }) => ({
        ...(await world.lorebooks.get(id)),
        updatedAt: "",
      })),
    );
  async function choose(choice) {
    const step = await beginStep(studio, { ids: [id] });
    const made = (await world.bringLore(path, choice)).filter(({ outcome }) => outcome === "added");
    await endStep(studio, { step, made: made.map(({ id }) => id) });
    return (direction) => takeStep(studio, { step, direction });
  }
  return { ...world, id, path, shelf, choose };
}

test.each(["update", "keep-both"])(
  "after %s of a lorebook is undone, its file waits again",
  async (choice) => {
    const { id, path, bringLore, shelf, choose } = await lorebookEditedElsewhere();
    const before = await shelf();
    const take = await choose(choice);
    const after = await shelf();
    expect(after).not.toEqual(before);
    await take("undo");
    expect(await shelf()).toEqual(before);
    expect(await bringLore(path)).toMatchObject([{ id, outcome: "different", conflicts: [] }]);
    await take("redo");
    expect(await shelf()).toEqual(after);
    expect(await bringLore(path)).toMatchObject([{ outcome: "same" }]);
  },
);

test("an update of a lorebook stays when undoing it would wipe a later edit", async () => {
  const { id, reword, textsOf, choose } = await lorebookEditedElsewhere();
  const take = await choose("update");
  await reword(id, "green", "blue");
  await expect(take("undo")).rejects.toThrow("Reeds has changed since");
  expect((await textsOf(id))[0]).toBe("The ferry is blue. It leaves at dusk.");
});
