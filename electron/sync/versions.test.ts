/** What Version history shows after syncs. */
import { expect, test } from "vitest";
import { addOne, draft } from "../library/testing/scratch-library.ts";
import { listVersions } from "../use-cases/personas.ts";
import { connectedTo } from "./testing/connected.ts";

async function linked() {
  const scene = await connectedTo(["marinara"]);
  const id = await addOne(scene.library, draft("Ash", "I row."));
  await scene.link(id);
  await scene.sync();
  const { key } = await scene.app.only();
  const shown = async () =>
    (await listVersions(scene.studio, { id })).map(({ reason, draft }) => [reason, draft.body.content]);
  return { ...scene, id, shown, editThere: (description) => scene.app.edit(key, { description }) };
}

test("a change from an app is not called an import", async () => {
  const { editThere, sync, shown } = await linked();
  await editThere("I sail.");
  await sync();
  expect(await shown()).toEqual([["sync", "I row."]]);
});

test("a conflict that our side wins adds only the app's side", async () => {
  const { id, set, editThere, sync, shown } = await linked();
  await editThere("I sail.");
  await sync();
  await set(id, { content: "I swim." });
  await editThere("I dive.");
  await sync({ prefer: "ours" });
  expect(await shown()).toEqual([
    ["send", "I dive."],
    ["edit", "I sail."],
    ["sync", "I row."],
  ]);
});
