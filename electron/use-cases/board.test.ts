import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeFolder } from "../board/testing/media.ts";
import { draft, scratchFolder } from "../library/testing/scratch-library.ts";
import { addBoardFiles, changeBoard, stepBoard } from "./board.ts";
import { boardStatus } from "./board-status.ts";
import { openStudio } from "./open-studio.ts";
import { duplicatePersonas } from "./personas.ts";
import { buildPrompt } from "./prompt.ts";
import { addVariant, splitVariant } from "./variants.ts";

const jpegs = (names: string) => [...names].map((name) => `${name}.jpg`);
const folderOf = (names: string[]) =>
  writeFolder(scratchFolder(), Object.fromEntries(names.map((name) => [name, "small.jpg"])));

/** Changes go through one door and are read through another, which stays open. */
async function scene(names?: string[]) {
  const home = scratchFolder();
  const [studio, other] = [await openStudio(home), await openStudio(home)];
  for (const each of [studio, other]) onTestFinished(each.close);
  const imagesDir = names && (await folderOf(names));
  const [id] = await studio.library.add([{ ...draft("Wren"), imagesDir }]);
  const status = (of = id) => boardStatus(other, { id: of });
  const sent = async (of = id) =>
    (await status(of)).files
      .filter((file) => file.status === "loaded")
      .map(({ role, name }) => (role === "appearance" ? name[0].toUpperCase() : name[0]))
      .join("");
  const change = (action, files?, more = {}) =>
    changeBoard(studio, { id, change: { action, files, ...more } });
  const add = async (role, names: string[]) => {
    const from = await folderOf(names);
    return addBoardFiles(studio, { id, role, paths: names.map((name) => join(from, name)) });
  };
  return { studio, other, id, imagesDir, status, sent, change, add };
}

test("choices outrank the folder's rules, and the folder is not touched", async () => {
  const { studio, id, imagesDir, sent, change } = await scene(["appearance/z.jpg", ...jpegs("abcdefghi")]);
  const before = readdirSync(imagesDir, { recursive: true });
  expect(await sent()).toBe("Zabcdefg");
  expect(await change("leave-out", ["b.jpg"])).toMatchObject({ movedUp: ["h.jpg"], pushedOff: [] });
  await change("use", ["c.jpg"], { role: "appearance", position: 1 });
  await change("use", ["a.jpg"], { position: 3 });
  expect(await sent()).toBe("CZdeafgh");
  expect(await change("use", ["i.jpg"])).toMatchObject({ pushedOff: ["h.jpg"] });
  await change("choose", ["h.jpg", "z.jpg", "b.jpg"]);
  expect(await sent()).toBe("Zhb");
  for (const name of ["b.jpg", "b.jpg", "z.jpg"]) await change("earlier", [name]);
  expect(await sent()).toBe("Zbh");
  await change("reset");
  expect(await sent()).toBe("Zabcdefg");
  expect((await studio.library.get(id)).boardChoices).toBeUndefined();
  expect(readdirSync(imagesDir, { recursive: true })).toEqual(before);
});

test("eight picks in a row are the eight, however many appearance pictures wait", async () => {
  const { sent, change } = await scene([
    ...jpegs("abcdefghi").map((name) => `appearance/${name}`),
    ...jpegs("stuvwxyz"),
  ]);
  for (const name of jpegs("zyxwvuts")) await change("use", [name]);
  expect(await sent()).toBe("stuvwxyz");
});

test("the order shown is the order sent, clips included", async () => {
  const { other, id, imagesDir, change } = await scene(["b.jpg"]);
  await writeFolder(imagesDir, { "a.mp4": "one-frame.mp4" });
  const labels = async () => {
    const { messages } = await buildPrompt(other, { id, history: [], takesImages: true });
    return messages[1].content.slice(1).flatMap(({ text }) => (text ? [text.includes("sheet")] : []));
  };
  expect(await labels()).toEqual([true, false]);
  await change("use", ["b.jpg"], { position: 1 });
  expect(await labels()).toEqual([false, true]);
});

test("undo takes back its own step and keeps a later one", async () => {
  const { studio, id, sent, change } = await scene(jpegs("abc"));
  const { before, after } = await change("use", ["c.jpg"], { role: "appearance" });
  await change("leave-out", ["a.jpg"]);
  await stepBoard(studio, { id, from: after, to: before });
  expect(await sent()).toBe("bc");
});

test("a wrong change is refused whole", async () => {
  const { sent, change } = await scene(jpegs("abcdefghi"));
  await expect(change("leave-out", ["a.jpg", "../b.jpg"])).rejects.toThrow("no such file: ../b.jpg");
  await expect(change("choose", jpegs("abcdefghi"))).rejects.toThrow("eight slots");
  await expect(change("remove", ["a.jpg"])).rejects.toThrow("folder of your own");
  expect(await sent()).toBe("abcdefgh");
});

test("adding to a full board says what was pushed off, and a file that is there already moves", async () => {
  const { imagesDir, sent, add } = await scene(jpegs("abcdefgh"));
  expect(await add("vibe", ["z.jpg"])).toMatchObject({ files: ["z.jpg"], pushedOff: ["h.jpg"] });
  await add("appearance", ["c.jpg"]);
  expect(await sent()).toBe("Czabdefg");
  expect(readdirSync(imagesDir)).toEqual(jpegs("abcdefghz"));
  expect(await add("appearance", jpegs("123456789"))).toMatchObject({
    pushedOff: [],
    waiting: { length: 9 },
  });
});

test("in a folder that the studio made, a removed file leaves and can come back", async () => {
  const { status, sent, change, add } = await scene();
  await add("appearance", jpegs("ab"));
  await change("remove", ["a.jpg"]);
  const { directory, removed } = await status();
  expect([readdirSync(join(directory, "appearance")), removed]).toEqual([["b.jpg"], ["appearance/a.jpg"]]);
  await add("appearance", ["a.jpg"]);
  expect((await change("restore", ["a.jpg"])).files).toEqual(["appearance/a 2.jpg"]);
  expect(await sent()).toBe("AAB");
});

test("a duplicate has the same board in a folder of its own", async () => {
  const { studio, id, status, sent, change } = await scene(["appearance/z.jpg", ...jpegs("abcdefghi")]);
  await change("use", ["i.jpg"], { role: "appearance" });
  const [copy] = await duplicatePersonas(studio, { ids: [id] });
  expect(await status(copy)).toMatchObject({
    hash: (await status()).hash,
    inLibrary: true,
    files: { length: 8 },
  });

  await changeBoard(studio, { id: copy, change: { action: "leave-out", files: ["a.jpg"] } });
  const [second] = await duplicatePersonas(studio, { ids: [copy] });
  await changeBoard(studio, { id: second, change: { action: "remove", files: ["z.jpg"] } });
  await changeBoard(studio, { id: second, change: { action: "use", files: ["a.jpg"] } });
  expect([await sent(), await sent(copy), await sent(second)]).toEqual(["IZabcdef", "IZbcdef", "Iabcdef"]);
});

test("a variant that is split off has the same board in a folder of its own", async () => {
  const { studio, id, sent, add } = await scene();
  await add("appearance", jpegs("ab"));
  await addVariant(studio, { id, name: "Space" });
  const made = await splitVariant(studio, { id, variant: "Space" });
  await changeBoard(studio, { id: made, change: { action: "remove", files: ["a.jpg"] } });
  expect([await sent(), await sent(made)]).toEqual(["AB", "B"]);
});

test("an added folder joins one role, and subfolders are named", async () => {
  const { studio, id, imagesDir, status, sent } = await scene([
    "a.jpg",
    "old/x.jpg",
    "appearance/hair/y.jpg",
  ]);
  const paths = [join(await folderOf(["looks/b.jpg", "looks/more/c.jpg"]), "looks"), scratchFolder()];
  expect(await addBoardFiles(studio, { id, role: "appearance", paths })).toMatchObject({
    passedOver: ["looks/more"],
    refused: [{ reason: expect.stringContaining("no pictures") }],
  });
  expect(await sent()).toBe("Ba");
  expect(await status()).toMatchObject({ directory: imagesDir, subfolders: ["appearance/hair", "old"] });
});
