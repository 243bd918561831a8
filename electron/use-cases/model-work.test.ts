import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { draft, filesHolding, filesUnder, scratchFolder } from "../library/testing/scratch-library.ts";
import { startMockProvider } from "../llm/testing/mock-provider.ts";
import { boardFolder } from "../llm/testing/sample-board.ts";
import { backUpLibrary, restoreLibrary } from "./backup.ts";
import { chooseDescription, describeBoard, listDescriptions, readDescription } from "./descriptions.ts";
import { createDrawing, discardDrawing, listDrawings } from "./drawings.ts";
import { chooseModel } from "./model-setup.ts";
import { openStudio } from "./open-studio.ts";
import { purgePersonas, trashPersonas } from "./personas.ts";
import { buildPrompt } from "./prompt.ts";

async function open(home = scratchFolder()) {
  const studio = await openStudio(home);
  onTestFinished(studio.close);
  return studio;
}

/** Wren and Pip, each with a description and a drawing. */
async function scene() {
  const [studio, mock] = [await open(), await startMockProvider()];
  onTestFinished(mock.close);
  const choice = { provider: "compatible", model: "seer", baseUrl: mock.baseUrl };
  for (const use of ["chat", "drawing"]) await chooseModel(studio, { use, choice });
  const ids = await studio.library.add([
    { ...draft("Wren"), imagesDir: await boardFolder("a.png") },
    { ...draft("Pip"), imagesDir: await boardFolder("a.png", "b.png") },
  ]);
  for (const [index, id] of ids.entries()) {
    mock.answer = { text: `Appearance: None.\nVibe: ${["Drowsy", "Brisk"][index]}.` };
    await describeBoard(studio, { id });
    mock.answer = { picture: readFileSync(sample("rolecall/twin-card.png")) };
    await createDrawing(studio, { job: id, id, draft: draft("X"), prompt: "", personaReference: false });
  }
  return { studio, mock, wren: ids[0], pip: ids[1] };
}

const vibeOf = async (studio, id) => (await readDescription(studio, { id })).description?.vibe;

async function erase(studio, id) {
  await trashPersonas(studio, { ids: [id] });
  await purgePersonas(studio, { ids: [id] });
}

test("a purged persona's description and drawings go; another's outlast that, the cache and the library", async () => {
  const { studio, wren, pip } = await scene();
  await erase(studio, wren);
  expect([filesHolding(studio.home, "Drowsy"), await listDrawings(studio, { id: wren })]).toEqual([[], []]);
  await studio.close();
  rmSync(join(studio.home, "cache"), { recursive: true, force: true });

  const [reopened, fresh] = [await open(studio.home), await open()];
  await restoreLibrary(fresh, await backUpLibrary(reopened, { file: join(scratchFolder(), "backup.zip") }));
  for (const each of [reopened, fresh]) {
    expect(await vibeOf(each, pip)).toBe("Brisk.");
    expect(await listDrawings(each, { id: pip })).toHaveLength(1);
  }
  await discardDrawing(fresh, (await listDrawings(fresh, { id: pip }))[0]);
  expect(await listDrawings(fresh, { id: pip })).toEqual([]);
});

test("the description of an earlier board stays in use, marked as out of date", async () => {
  const { studio, pip } = await scene();
  const { imagesDir } = await studio.library.get(pip);
  renameSync(join(imagesDir, "a.png"), join(imagesDir, "c.png"));
  expect((await readDescription(studio, { id: pip })).description).toMatchObject({
    vibe: "Brisk.",
    isOutdated: true,
  });
  expect((await buildPrompt(studio, { id: pip, history: [] })).text).toMatch(/out of date.*Brisk/s);
  renameSync(join(imagesDir, "c.png"), join(imagesDir, "a.png"));
  expect((await buildPrompt(studio, { id: pip, history: [] })).text).not.toContain("out of date");
});

test("an earlier description can be put back in use, also after a backup and on a changed board", async () => {
  const { studio, mock, pip: id } = await scene();
  const describeAs = (vibe) => {
    mock.answer = { text: `Vibe: ${vibe}` };
    return describeBoard(studio, { id, again: true });
  };
  await describeAs("Stormy.");
  expect((await describeAs("Unfortunately, I can't see any images.")).description.vibe).toBe("Stormy.");
  const [, first] = await listDescriptions(studio, { id });
  expect(await chooseDescription(studio, { id, ...first })).toEqual({
    description: expect.objectContaining({ vibe: "Brisk." }),
  });

  const fresh = await open();
  await restoreLibrary(fresh, await backUpLibrary(studio, { file: join(scratchFolder(), "backup.zip") }));
  expect(await vibeOf(fresh, id)).toBe("Brisk.");
  expect(await listDescriptions(fresh, { id })).toMatchObject([{ vibe: "Stormy." }, { vibe: "Brisk." }]);

  rmSync(join((await studio.library.get(id)).imagesDir, "a.png"));
  await describeAs("Bare.");
  const all = await listDescriptions(studio, { id });
  expect(all.map(({ isOutdated }) => isOutdated)).toEqual([undefined, true, true]);
  await chooseDescription(studio, { id, ...all[1] });
  expect((await buildPrompt(studio, { id, history: [] })).text).toContain("Stormy.");
  expect(await listDescriptions(studio, { id })).toHaveLength(3);
});

test("a description stays for a duplicate that has the same board, and goes with it", async () => {
  const { studio, wren } = await scene();
  const [copy] = await studio.library.duplicate([wren]);
  await erase(studio, wren);
  expect(filesHolding(studio.home, "Drowsy")).toHaveLength(1);
  await erase(studio, copy);
  expect(filesHolding(studio.home, "Drowsy")).toEqual([]);
});

test("the drawings of a persona that was merged away go to the one that took it in", async () => {
  const { studio, wren } = await scene();
  const [heir] = await studio.library.add([draft("Heir")]);
  await studio.library.update([heir], (record) => ({ ...record, formerIds: [wren] }));
  await erase(studio, wren);
  expect(await listDrawings(studio, { id: heir })).toHaveLength(1);
});

test("what the first release left in the cache is moved out, and still goes with its persona", async () => {
  const { studio, wren, pip } = await scene();
  const { home } = studio;
  cpSync(join(home, "descriptions"), join(home, "cache", "descriptions"), {
    recursive: true,
    filter: (path) => !path.endsWith(".owner"),
  });
  rmSync(join(home, "descriptions"), { recursive: true });
  mkdirSync(join(home, "cache", "drawings"));
  writeFileSync(join(home, "cache", "drawings", "old.png"), "pixels");

  const reopened = await open(home);
  expect(existsSync(join(home, "cache", "descriptions"))).toBe(false);
  await erase(reopened, wren);
  expect([filesHolding(home, "Drowsy"), await vibeOf(reopened, pip)]).toEqual([[], "Brisk."]);
  expect(filesUnder(join(home, "drawings", "unsorted"))).toEqual(["old.png"]);
});
