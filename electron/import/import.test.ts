import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sha256 } from "../../codecs/carriers/bytes.ts";
import { twinCard } from "../../codecs/common/card-fields.ts";
import { readPersonaFile } from "../../codecs/read/read.ts";
import { TARGETS } from "../../codecs/registry.ts";
import { READABLE, sample } from "../../codecs/testing/samples.ts";
import { withoutPersonas } from "../../codecs/write/redact.ts";
import { exportPersonas } from "../export/export.ts";
import { localImaging as imaging } from "../imaging/imaging.ts";
import { filesHolding, rewrite, scratchFolder, scratchLibrary } from "../library/testing/scratch-library.ts";
import { BATCH } from "./batch.ts";
import { importPaths } from "./import.ts";
import { scanPaths } from "./scan-paths.ts";
import { threadedScanner } from "./threaded-scanner.ts";

const BACKUP = sample("sillytavern/personas_20261225.json");
const WREN = "1798218383027-WrenHalloway.png";
const results = ({ files }) => files.flatMap(({ personas }) => personas);
const outcomes = (report) => results(report).map(({ outcome }) => outcome);
const choosing = (choice) => ({ choices: () => [choice] });

function changedBackup(change) {
  const backup = JSON.parse(readFileSync(BACKUP, "utf8"));
  change(backup);
  const path = join(scratchFolder(), "personas.json");
  writeFileSync(path, JSON.stringify(backup));
  return path;
}
const withWren = (description) =>
  changedBackup((backup) => Object.assign(backup.persona_descriptions[WREN], { description }));

test("no chat or key reaches the library, and importing everything again adds nothing", async () => {
  const library = await scratchLibrary();
  const paths = READABLE.map(sample);
  const scanner = threadedScanner();
  const first = await importPaths(library, paths, { scanner, choices: () => ["as-persona", "keep-both"] });
  expect(first.files.filter(({ error }) => error)).toEqual([]);
  expect(filesHolding(library.home, "PRIVATE-MARKER")).toEqual([]);

  const count = (await library.list()).length;
  expect(count).toBe(outcomes(first).filter((outcome) => outcome === "added").length);
  expect(new Set(outcomes(await importPaths(library, paths)))).toEqual(new Set(["same"]));
  expect(await library.list()).toHaveLength(count);
});

test("the scanning thread gives what this one does, over several batches of small and large files", async () => {
  const folder = scratchFolder();
  for (let index = 0; index < BATCH.files * 2 + 1; index++) {
    const card = twinCard(`id-${index}`, {
      body: { name: `Keeper ${index}`, content: "ab".repeat(index * 900) },
    });
    writeFileSync(join(folder, `${index}.json`), JSON.stringify(card));
  }
  async function sources(scanner) {
    const hashes = [];
    for await (const { personas } of scanner([folder])) hashes.push(sha256(personas[0].source.bytes));
    return hashes;
  }
  const expected = await sources(scanPaths);
  expect(new Set(expected).size).toBe(BATCH.files * 2 + 1);
  expect(await sources(threadedScanner())).toEqual(expected);
});

test("a newer copy waits for a choice; updating puts the old one in history", async () => {
  const library = await scratchLibrary();
  const { id } = results(await importPaths(library, [BACKUP])).find(({ key }) => key === WREN);
  const { content } = (await library.get(id)).body;
  const newer = withWren("Newer.");
  expect(outcomes(await importPaths(library, [newer])).filter((outcome) => outcome !== "same")).toEqual([
    "different",
  ]);
  expect((await library.get(id)).body.content).toBe(content);

  await importPaths(library, [newer], choosing("update"));
  expect((await library.get(id)).body.content).toBe("Newer.");
  expect(filesHolding(join(library.home, "history"), content.slice(0, 20))).toHaveLength(1);
  expect(await library.list()).toHaveLength(8);

  await importPaths(library, [withWren("Newest.")], choosing("keep-both"));
  expect((await library.get(id)).body.content).toBe("Newer.");
  expect(await library.list()).toHaveLength(9);
});

test("a name is never an identity", async () => {
  const library = await scratchLibrary();
  await importPaths(library, [BACKUP]);
  const namesake = changedBackup((backup) => {
    backup.personas = { "1-Wren.png": "Wren Halloway" };
    backup.persona_descriptions = { "1-Wren.png": { description: "Someone else." } };
  });
  const renamed = changedBackup((backup) => Object.assign(backup.personas, { [WREN]: "Robin Halloway" }));
  expect(outcomes(await importPaths(library, [namesake]))).toEqual(["added"]);
  expect(results(await importPaths(library, [renamed])).find(({ key }) => key === WREN).outcome).toBe(
    "different",
  );
});

test("the data folder brings the portraits and books that the bare backup lacked", async () => {
  const library = await scratchLibrary();
  const { id } = results(await importPaths(library, [BACKUP])).find(({ key }) => key === WREN);
  expect(new Set(outcomes(await importPaths(library, [sample("sillytavern/data")])))).toEqual(
    new Set(["updated"]),
  );
  const { body, lorebookRefs } = await library.get(id);
  const avatar = readFileSync(sample(`sillytavern/data/default-user/User Avatars/${WREN}`));
  expect(await library.blobs.read(body.media.portrait.ref)).toEqual(avatar);
  expect((await library.lorebooks.get(lorebookRefs["Harbor Notes"].lorebook)).name).toBe("Harbor Notes");
  expect(await library.list()).toHaveLength(8);
});

test("a key that SillyTavern did not stamp is an identity only together with the name", async () => {
  const library = await scratchLibrary();
  const importing = async (name, description) => {
    const path = changedBackup((backup) =>
      Object.assign(backup, {
        personas: { "user-default.png": name },
        persona_descriptions: { "user-default.png": { description } },
      }),
    );
    return outcomes(await importPaths(library, [path]));
  };
  expect(await importing("Ann", "One.")).toEqual(["added"]);
  expect(await importing("Bob", "Two.")).toEqual(["added"]);
  expect(await importing("Ann", "Three.")).toEqual(["different"]);
});

test.each(["before", "after"])("a lorebook file that comes %s its backup is linked", async (order) => {
  const library = await scratchLibrary();
  const paths = [sample("sillytavern/data/default-user/worlds/Harbor Notes.json"), BACKUP];
  const report = await importPaths(library, order === "before" ? paths : paths.toReversed());
  const { lorebookRefs } = await library.get(results(report).find(({ key }) => key === WREN).id);
  expect(lorebookRefs["Harbor Notes"].lorebook).toBe((await library.lorebooks.list())[0].id);
});

test("a backup finds User Avatars beside it", async () => {
  const folder = scratchFolder();
  cpSync(BACKUP, join(folder, "personas.json"));
  cpSync(sample("sillytavern/data/default-user/User Avatars"), join(folder, "user avatars"), {
    recursive: true,
  });
  const library = await scratchLibrary();
  const ids = results(await importPaths(library, [join(folder, "personas.json")])).map(({ id }) => id);
  const personas = await Promise.all(ids.map((id) => library.get(id)));
  expect(personas.filter(({ body }) => body.media)).toHaveLength(8);
});

test("a lorebook is stored once, however it arrives", async () => {
  const library = await scratchLibrary();
  const lorebook = sample("sillytavern/data/default-user/worlds/Harbor Notes.json");
  expect((await importPaths(library, [lorebook])).files).toMatchObject([
    { lorebook: "Harbor Notes", error: null },
  ]);
  await importPaths(library, [sample("sillytavern/default-user-20261225-171500.zip")]);
  expect((await library.lorebooks.list()).filter(({ name }) => name === "Harbor Notes")).toHaveLength(1);
});

test("an edit goes back into the whole backup, and every other target holds only those chosen", async () => {
  const library = await scratchLibrary();
  const { id } = results(await importPaths(library, [BACKUP])).find(({ key }) => key === WREN);
  const before = JSON.stringify((await library.get(id)).body.content);
  await rewrite(library, id, "Rewritten.");
  const textOf = async (target) =>
    Buffer.concat(
      (await exportPersonas({ library, imaging }, [id], target)).files.map(({ bytes }) => bytes),
    ).toString();
  expect(await textOf("original")).toBe(readFileSync(BACKUP, "utf8").replace(before, '"Rewritten."'));
  for (const target of TARGETS) expect(await textOf(target.id)).not.toContain("Tobias");
});

test("a cancelled import stores what it reports", async () => {
  const library = await scratchLibrary();
  const stop = new AbortController();
  const paths = ["other/risu-basic.png", "other/lettuce-v2.uec"].map(sample);
  const report = await importPaths(library, paths, { signal: stop.signal, onProgress: () => stop.abort() });
  expect(report).toMatchObject({ isCancelled: true, files: [{ personas: [{ name: "Odile Marsh" }] }] });
  expect(await library.list()).toMatchObject([{ name: "Odile Marsh" }]);
});

test.each([BACKUP, sample("lumiverse/lumiverse-personas-2026-07-20.json")])(
  "redacting one persona leaves the others as they were (%#)",
  (path) => {
    const file = { name: "personas.json", bytes: readFileSync(path) };
    const [first, gone, ...others] = readPersonaFile(file).rows;
    const bytes = withoutPersonas({ fileName: file.name, bytes: file.bytes }, [gone.key]);
    const brief = ({ key, draft }) => ({ key, draft });
    expect(readPersonaFile({ ...file, bytes }).rows.map(brief)).toEqual([first, ...others].map(brief));
    expect(Buffer.from(bytes).toString()).not.toContain(gone.draft.body.name);
  },
);
