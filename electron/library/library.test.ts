import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { setField } from "../../shared/persona/body-fields.ts";
import { personaDraft } from "../../shared/persona/persona.ts";
import { MARK } from "./catalogue/marks.ts";
import { revisionOf } from "./records.ts";
import {
  addOne,
  draft,
  filesHolding,
  filesUnder,
  rewrite,
  scratchFolder,
  scratchLibrary,
} from "./testing/scratch-library.ts";

const imported = (blob: string, content: string) => ({
  ...draft("Wren", content),
  links: [
    {
      ...{
        id: "1",
        platform: "sillytavern",
        format: "sillytavern-backup",
        key: "wren",
        fingerprint: content,
      },
      escrow: { blob, fileName: "a.json", keptAt: "2026-01-01T00:00:00Z" },
      base: draft("Wren", content),
      agreedAt: "2026-01-01T00:00:00Z",
    },
  ],
});

describe("saving", () => {
  test("another process finds what was saved", async () => {
    const library = await scratchLibrary();
    const id = await addOne(library, { ...draft("Wren"), crop: { x: 0, y: 0, width: 1, height: 0.5 } });
    await rewrite(library, id, "Keeps the light.");
    const stored = await (await scratchLibrary(library.home)).get(id);
    expect(stored.body).toEqual({ name: "Wren", content: "Keeps the light." });
    expect(stored.crop).toBeUndefined();
  });

  test("of edits that start from one revision, every one is kept", async () => {
    const first = await scratchLibrary();
    const second = await scratchLibrary(first.home);
    const id = await addOne(first, draft("Wren", "start"));
    const start = revisionOf(await first.get(id));
    const results = await Promise.all([
      first.save(id, draft("Wren", "from the window"), start),
      second.save(id, draft("Wren", "from the command line"), start),
    ]);
    expect(results.filter((saved) => saved.conflictCopy)).toHaveLength(1);
    const personas = await first.list();
    expect(personas.map(({ subtitle }) => subtitle).sort()).toEqual([
      "from the command line",
      "from the window",
    ]);
    expect(personas.flatMap(({ tags }) => tags)).toEqual(["conflict"]);
  });

  test("filing and trashing do not conflict with an open editor", async () => {
    const library = await scratchLibrary();
    const id = await addOne(library, draft("Wren"));
    const start = revisionOf(await library.get(id));
    await library.organise([id], {
      addTags: ["sea", " Sea "],
      folder: "Coast",
      favourite: true,
      imagesDir: "/art",
    });
    await library.trash([id]);
    expect((await library.save(id, draft("Wren", "typed"), start)).conflictCopy).toBeUndefined();
    await library.restore([id]);
    await library.organise([id], { imagesDir: null });
    const stored = await library.get(id);
    expect(stored).toMatchObject({
      body: { content: "typed" },
      tags: ["sea"],
      folder: "Coast",
      favourite: true,
    });
    expect(stored).not.toHaveProperty("imagesDir");
  });

  test("a record saved by hand with a BOM, CRLF and a key of its own is read, and the key survives", async () => {
    const library = await scratchLibrary();
    const id = await addOne(library, draft("Wren"));
    const path = library.records.path("personas", id);
    writeFileSync(
      path,
      `\uFEFF${readFileSync(path, "utf8").replace("{", '{"mine": 1,').replaceAll("\n", "\r\n")}`,
    );
    await rewrite(library, id, "more");
    expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({ mine: 1, body: { content: "more" } });
  });
});

test("keys that we do not know survive a save at any depth, in the record and in history", async () => {
  const library = await scratchLibrary();
  const id = await addOne(library, imported(await library.blobs.put(Buffer.from("{}")), "old"));
  const path = library.records.path("personas", id);
  const record = JSON.parse(readFileSync(path, "utf8"));
  const unknown = {
    mood: { of: [1] },
    sections: { dreams: { a: 1 } },
    presentation: { colors: [{ hex: "#fff", x: 1 }] },
  };
  Object.assign(record.body, unknown);
  record.links[0].escrow.later = true;
  writeFileSync(path, JSON.stringify(record));

  const loaded = await library.load(id);
  await library.save(
    id,
    personaDraft.parse({ body: setField(loaded.draft.body, "sections.quirks", "Hums.") }),
    loaded.revision,
  );
  expect(JSON.parse(readFileSync(path, "utf8"))).toMatchObject({
    body: unknown,
    links: [{ escrow: { later: true } }],
  });
  expect(await library.history.list(id)).toMatchObject([{ draft: { body: unknown } }]);
});

test("a newer record is called newer: read-only where it can be read, and never damaged", async () => {
  const library = await scratchLibrary();
  const [readable, strange] = await library.add([draft("Wren"), draft("Pip")]);
  const written = [
    [readable, {}],
    [strange, { body: [] }],
  ].map(([id, change]) => {
    const path = library.records.path("personas", id);
    const text = JSON.stringify({
      ...JSON.parse(readFileSync(path, "utf8")),
      schemaVersion: "99",
      ...change,
    });
    writeFileSync(path, text);
    return [path, text];
  });
  expect(await library.load(readable)).toMatchObject({ readOnly: true, draft: draft("Wren") });
  await expect(rewrite(library, readable, "x")).rejects.toMatchObject({ code: "newer" });
  await expect(library.organise([readable], { favourite: true })).rejects.toMatchObject({ code: "newer" });
  await expect(library.get(strange)).rejects.toThrow("newer Persona Studio");
  expect((await library.overview()).damaged).toMatchObject([{ isNewer: true }]);
  for (const [path, text] of written) expect(readFileSync(path, "utf8")).toBe(text);
});

describe("history", () => {
  const kept = async (library, id) =>
    (await library.history.list(id)).map((version) => version.draft.body.content);

  test("keeps one version for each stretch of writing, and one before a large deletion", async () => {
    const library = await scratchLibrary();
    const id = await addOne(library, draft("Wren", "as imported"));
    const long = "word ".repeat(40);
    for (const text of ["one", "one two", long, "gone"]) await rewrite(library, id, text);
    expect(await kept(library, id)).toEqual([long, "as imported"]);

    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 6 * 60_000);
    await rewrite(library, id, "after a break").finally(() => clock.mockRestore());
    expect(await kept(library, id)).toEqual(["gone", long, "as imported"]);
  });

  test("a newer import sends the old text to history and keeps the filing", async () => {
    const library = await scratchLibrary();
    const blob = await library.blobs.put(Buffer.from("{}"));
    const id = await addOne(library, { ...imported(blob, "old"), tags: ["mine"], folder: "Coast" });
    await library.update([id], (record) => ({ ...record, ...imported(blob, "new") }), "import");
    expect(await library.get(id)).toMatchObject({
      body: { content: "new" },
      tags: ["mine"],
      folder: "Coast",
    });
    expect(await library.history.list(id)).toMatchObject([{ reason: "import", draft: draft("Wren", "old") }]);
  });
});

test("a copy is looked for neither in a duplicate nor in the trash", async () => {
  const library = await scratchLibrary();
  const blob = await library.blobs.put(Buffer.from("{}"));
  const [kept, trashed] = await library.add([imported(blob, "a"), imported(blob, "a"), draft("Own")]);
  await library.duplicate([kept]);
  await library.trash([trashed]);
  const marked = (await library.catalogue.marks()).filter(({ marks }) =>
    marks.includes(MARK.fingerprint("a")),
  );
  expect(marked).toMatchObject([{ id: kept }]);
});

test("an id may be cut short, as long as it means one persona", async () => {
  const library = await scratchLibrary();
  const ids = await library.add(Array.from({ length: 17 }, () => draft("Pip")));
  const shared = ids.find((id) => ids.some((other) => other !== id && other[0] === id[0]))[0];
  expect(await library.resolve(ids[0].slice(0, 13).toUpperCase())).toBe(ids[0]);
  await expect(library.resolve(shared)).rejects.toThrow("Give more of it");
  await expect(library.resolve("../library")).rejects.toThrow("No persona has the id");
  await library.trash([ids[0]]);
  await expect(library.resolve(ids[0])).rejects.toThrow("is in the trash");
});

test("a blob and a lorebook are each stored once", async () => {
  const library = await scratchLibrary();
  const bytes = Buffer.from('{"entries":{}}');
  const book = await library.lorebooks.put({ name: "Harbour", entryCount: 0, bytes });
  expect(await library.lorebooks.put({ name: "Again", entryCount: 0, bytes })).toEqual(book);
  expect(await library.lorebooks.list()).toEqual([book]);
  expect(filesUnder(library.blobs.folder)).toHaveLength(1);
});

test("a watcher hears of another process's changes", async () => {
  const window = await scratchLibrary();
  const heard: string[] = [];
  window.watch((ids) => heard.push(...ids));
  await window.list();
  const id = await addOne(await scratchLibrary(window.home), draft("From outside"));
  await vi.waitFor(() => expect(heard).toContain(id), { timeout: 20_000 });
  expect(await window.list({ search: "outside" })).toMatchObject([{ id }]);
});

describe("damage", () => {
  test.each([
    ['{"schemaVersion": "1", "bo', "not valid JSON"],
    ["", "empty"],
    ['{"body": 3}', '"body" is missing or wrong'],
  ])("a record that holds %j is listed, hides no other and is left untouched", async (text, reason) => {
    const library = await scratchLibrary();
    const [broken, sound] = await library.add([draft("Broken"), draft("Sound")]);
    await library.list();
    const path = library.records.path("personas", broken);
    writeFileSync(path, text);

    expect(await library.list()).toMatchObject([{ id: sound }]);
    expect((await library.overview()).damaged).toEqual([
      { file: `personas/${broken}.json`, reason: expect.stringContaining(reason) },
    ]);
    await expect(library.save(broken, draft("Broken", "x"), "")).rejects.toThrow("left untouched");
    expect(readFileSync(path, "utf8")).toBe(text);
  });

  test("the cache may be stale, damaged or gone", async () => {
    const first = await scratchLibrary();
    const id = await addOne(first, draft("Wren", "before"));
    await first.list({ search: "before" });
    await first.close();
    expect(filesHolding(join(first.home, "cache"), "before")).toHaveLength(2);
    await rewrite(await scratchLibrary(first.home), id, "after");

    const index = join(first.home, "cache", "index");
    for (const harm of [
      () => {},
      () => writeFileSync(join(index, "shelf.jsonl"), "5\n[{"),
      () => rmSync(index, { recursive: true }),
    ]) {
      harm();
      expect(await (await scratchLibrary(first.home)).list({ search: "after" })).toMatchObject([
        { subtitle: "after" },
      ]);
    }
  });

  test.each([
    ['{"format": 99}', "newer Persona Studio"],
    ['{"format": "next"}', "delete that file"],
  ])("a library marked %s can be read but not changed", async (manifest, reason) => {
    const home = scratchFolder();
    const id = await addOne(await scratchLibrary(home), draft("Wren"));
    writeFileSync(join(home, "library.json"), manifest);
    const before = filesUnder(home);

    const library = await scratchLibrary(home);
    expect(await library.list()).toMatchObject([{ id }]);
    await expect(rewrite(library, id, "x")).rejects.toThrow(reason);
    await expect(library.add([draft("New")])).rejects.toThrow(reason);
    await expect(library.trash([id])).rejects.toThrow(reason);
    await expect(library.blobs.put(Buffer.from("x"))).rejects.toThrow(reason);
    expect(filesUnder(home)).toEqual(before);
    expect(readFileSync(join(home, "library.json"), "utf8")).toBe(manifest);
  });
});
