import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { readPersonaFile } from "../../codecs/read/read.ts";
import { TARGETS } from "../../codecs/registry.ts";
import { sample } from "../../codecs/testing/samples.ts";
import { runCli } from "../../e2e/support/cli.ts";
import { LENSES } from "../../shared/lenses/platform-fields.ts";
import { SHELF } from "../library/records.ts";
import { scratchLibrary } from "../library/testing/scratch-library.ts";
import { exportFiles, previewDraft, tryExport } from "./export.ts";
import { importFiles } from "./import.ts";
import { workbench } from "./open-studio.ts";
import { createPersona, organisePersonas, readPersona, setFields } from "./personas.ts";

const JUNIPER = "marinara/Juniper Vale.marinara.json";
const IDS = TARGETS.map(({ id }) => id);

async function scratchStudio() {
  const library = await scratchLibrary();
  const studio = { ...workbench(library.home), library };
  const imported = async (path, name) => {
    const { files } = await importFiles(studio, {
      paths: [path.startsWith(library.home) ? path : sample(path)],
    });
    const { id } = files.flatMap(({ personas }) => personas).find((found) => !name || found.name === name);
    return readPersona(studio, { id });
  };
  const written = (content, more) =>
    createPersona(studio, { draft: { body: { name: "Ada", content, ...more } } });
  const exported = (target, ...ids) => exportFiles(studio, { ids, target });
  return { studio, library, imported, written, exported };
}

describe("one bad part costs only itself", () => {
  it.each([
    ["missing", (path) => rmSync(path)],
    ["cut short", (path) => writeFileSync(path, readFileSync(path).subarray(0, 40))],
  ])("a source file that is %s stops only the original", async (_state, spoil) => {
    const { studio, library, imported, exported } = await scratchStudio();
    const { id, body, links } = await imported(JUNIPER);
    spoil(library.blobs.path(links[0].escrow.blob));
    for (const { id: lens } of LENSES)
      expect((await previewDraft(studio, { id, draft: { body }, lens })).raw).not.toBe("");
    for (const target of IDS) {
      const { files, cautions } = await exported(target, id);
      expect(files, target).not.toEqual([]);
      expect(cautions[0]).toMatch(
        /^Juniper Vale: Any other data from Juniper Vale.marinara.json is left out/,
      );
    }
    expect(await exported("original", id)).toMatchObject({
      files: [],
      refused: [{ message: expect.stringMatching(/original file of Juniper Vale.*cannot be read/) }],
    });
  });

  it.each([
    ["missing", (path) => rmSync(path)],
    ["no picture", (path) => writeFileSync(path, "nothing")],
    ["cut off", (path) => writeFileSync(path, readFileSync(path).subarray(0, 120))],
  ])("a portrait that is %s is left out, and its persona is named", async (_state, spoil) => {
    const { library, imported, written, exported } = await scratchStudio();
    const { id, body } = await imported("sillytavern/data", "Wren Halloway");
    spoil(library.blobs.path(body.media.portrait.ref));
    const other = await written("Rows.");
    for (const { id: target, picture, isCombined } of TARGETS) {
      const { files, refused, losses, cautions } = await exported(target, id, other);
      expect([files.length, refused], target).toEqual([isCombined ? 1 : 2, []]);
      if (!picture) continue;
      expect(losses.filter(({ field }) => field === "media.portrait")).toMatchObject([{ kind: "dropped" }]);
      expect(cautions, target).toEqual([expect.stringMatching(/^Wren Halloway: Portrait is left out/)]);
    }
  });

  it("a missing lorebook is named where it would travel, and not missed elsewhere", async () => {
    const { library, imported, exported } = await scratchStudio();
    const { id, body, links, lorebookRefs } = await imported("sillytavern/data", "Wren Halloway");
    const kept = [body.media.portrait.ref, links[0].escrow.blob].map((hash) => [
      library.blobs.path(hash),
      readFileSync(library.blobs.path(hash)),
    ]);
    for (const name of readdirSync(library.blobs.folder)) rmSync(join(library.blobs.folder, name));
    for (const [path, bytes] of kept) writeFileSync(path, bytes);
    // The record has the entries, so the file that it came from is not needed.
    const { files } = await exported("sillytavern-bundle", id);
    expect(Object.keys(unzipSync(files[0].bytes))).toContain("worlds/Harbor Notes.json");

    rmSync(library.lorebooks.records.path(SHELF, Object.values(lorebookRefs)[0].lorebook));
    expect((await exported("text", id)).cautions).toEqual([]);
    expect(await exported("sillytavern-bundle", id)).toMatchObject({
      files: [{}],
      cautions: [expect.stringMatching(/^Wren Halloway: The entries of “Harbor Notes” are left out/)],
    });
  });

  it("a damaged record does not stop the others on the command line", async () => {
    const { library, written } = await scratchStudio();
    const ids = [await written("One."), await written("Two.")];
    writeFileSync(join(library.home, "personas", `${ids[0]}.json`), "{");
    const { code, stdout } = await runCli(library.home, [
      "export",
      ...ids,
      "--to",
      "text",
      "--out",
      join(library.home, "out"),
      "--json",
    ]);
    expect([code, JSON.parse(stdout).files.length]).toEqual([1, 1]);
  });
});

describe("a text that looks like data", () => {
  const TEXTS = ['{"name": "Wren"', '{"name": "Wren", "age": 30}', "{}", "user_bio: [", "```json\n{"];

  it.each([
    ...TEXTS,
    '{"name": "X", "personaPrompt": "Y"}',
    "GIF89a\u0001\u0001\u0001\u0001 and on",
    "PK\u0003\u0004",
  ])("%j is exported by every target", async (text) => {
    const { studio, written, exported } = await scratchStudio();
    const id = await written(text);
    expect(Buffer.from((await exported("text", id)).files[0].bytes).toString()).toBe(text);
    for (const target of IDS) {
      const { report } = await tryExport(studio, { ids: [id], target });
      expect(report.find(({ field }) => field === "content").kind, target).toBe("kept");
    }
  });

  it.each(TEXTS)("%j is imported from a .txt file, and goes back to it edited", async (text) => {
    const { studio, library, imported, exported } = await scratchStudio();
    writeFileSync(join(library.home, "Wren.txt"), text);
    const { id, body } = await imported(join(library.home, "Wren.txt"));
    expect(body).toEqual({ name: "Wren", content: text });
    await setFields(studio, { id, assignments: [{ field: "content", text: `${text} ` }] });
    expect(Buffer.from((await exported("original", id)).files[0].bytes).toString()).toBe(`${text} `);
  });
});

describe("tags and the folder", () => {
  const PLACES = {
    "card-png": ["tags", "folder"],
    marinara: ["tags"],
    lumiverse: ["folder"],
    "lumiverse-archive": ["folder"],
  };
  const changes = { tags: ["sea", "灯台"], folder: "Coast" };

  it.each(IDS)("are written where %s has a place, and else listed", async (target) => {
    const { studio, written } = await scratchStudio();
    const ids = [await written("Rows.")];
    await organisePersonas(studio, { ids, changes });
    const { report } = await tryExport(studio, { ids, target });
    for (const field of ["tags", "folder"]) {
      expect(report.find((loss) => loss.field === field).kind).toBe(
        PLACES[target]?.includes(field) ? "kept" : "dropped",
      );
    }
  });

  it("are spliced into a file that came from the app, which is otherwise the same bytes", async () => {
    const { studio, imported, exported } = await scratchStudio();
    const { id, tags } = await imported(JUNIPER);
    const source = readFileSync(sample(JUNIPER), "utf8");
    const text = async () => Buffer.from((await exported("marinara", id)).files[0].bytes).toString();
    expect(await text()).toBe(source);
    await organisePersonas(studio, { ids: [id], changes });
    const encoded = (list) => JSON.stringify(JSON.stringify(list));
    expect(await text()).toBe(source.replace(encoded(tags), encoded(changes.tags)));
  });

  it("travel in our card, and follow a change after it was imported", async () => {
    const [first, second] = [await scratchStudio(), await scratchStudio()];
    const ids = [await first.written("Rows.")];
    await organisePersonas(first.studio, { ids, changes });
    const path = join(second.library.home, "Ada.png");
    writeFileSync(path, (await first.exported("card-png", ...ids)).files[0].bytes);
    const { id, tags, folder } = await second.imported(path);
    expect({ tags, folder }).toEqual(changes);
    await organisePersonas(second.studio, { ids: [id], changes: { tags: ["air"], folder: null } });
    const { rows, warnings } = readPersonaFile((await second.exported("card-png", id)).files[0]);
    expect([rows[0].filing, warnings]).toEqual([{ tags: ["air"] }, []]);
  });
});
