/** Our own exports coming back with no link, as those made before there were links do. */
import { readFileSync, writeFileSync } from "node:fs";
import { omit } from "es-toolkit";
import { expect, test } from "vitest";
import { TARGETS } from "../../codecs/registry.ts";
import { completeDraft } from "../../codecs/write/coverage.ts";
import { exportPersonas } from "../export/export.ts";
import { saveFiles } from "../files/save-files.ts";
import { localImaging as imaging } from "../imaging/imaging.ts";
import { rewrite, scratchFolder, scratchLibrary } from "../library/testing/scratch-library.ts";
import { importPaths } from "./import.ts";

const BODY = omit(completeDraft("full").body, ["media"]);

async function exported(target, bodies = [BODY]) {
  const library = await scratchLibrary();
  const ids = await library.add(bodies.map((body) => ({ body })));
  const { files } = await exportPersonas({ library, imaging }, ids, target);
  const { paths } = await saveFiles(scratchFolder(), files, "refuse");
  const importing = async (into = library, ...choices) =>
    (await importPaths(into, paths, { choices: () => choices })).files.flatMap(({ personas }) => personas);
  return { library, id: ids[0], path: paths[0], importing };
}

test.each(TARGETS.map(({ id }) => id))(
  "an unchanged %s export adds no second persona and loses no field",
  async (target) => {
    const { library, id, importing } = await exported(target);
    expect(await importing(library, "update")).toMatchObject([{ id }]);
    expect(omit((await library.get(id)).body, ["media"])).toEqual(BODY);
  },
);

test("our card brings nothing new when only the library has moved on", async () => {
  const { library, id, importing } = await exported("card-png");
  expect(await importing()).toMatchObject([{ id, outcome: "same" }]);
  await rewrite(library, id, "Edited here.");
  expect(await importing(library, "update")).toMatchObject([{ id, outcome: "same" }]);
  expect((await library.get(id)).body.content).toBe("Edited here.");
});

test.each(["rolecall-json", "uec"])(
  "an edit made to a %s export updates that field alone",
  async (target) => {
    const { library, id, path, importing } = await exported(target);
    writeFileSync(path, readFileSync(path, "utf8").replace("Some text.", "Other text."));
    expect(await importing()).toMatchObject([{ id, outcome: "different" }]);
    await importing(library, "update");
    expect((await library.get(id)).body).toEqual({ ...BODY, content: "Other text." });
  },
);

test("a field that the file could hold, and no longer does, is cleared", async () => {
  const { library, id, path, importing } = await exported("rolecall-json");
  writeFileSync(path, readFileSync(path, "utf8").replace("170 cm", ""));
  await importing(library, "update");
  expect((await library.get(id)).body.identity).toEqual(omit(BODY.identity, ["height"]));
});

test("namesakes in one Marinara export stay two personas", async () => {
  const { importing } = await exported("marinara", [
    { name: "Alex", content: "One." },
    { name: "Alex", content: "Two." },
  ]);
  expect(await importing(await scratchLibrary(), "update")).toMatchObject([
    { outcome: "added" },
    { outcome: "added" },
  ]);
});
