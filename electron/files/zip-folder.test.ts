import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { sample } from "../../codecs/testing/samples.ts";
import { inspectPaths } from "../import/loose-personas.ts";
import { scratchLibrary } from "../library/testing/scratch-library.ts";

const ENTRIES = unzipSync(readFileSync(sample("lumiverse/lumiverse-wren-2026-07-20-101500.lvbak")));

async function inspected(spoil) {
  const path = join((await scratchLibrary()).home, "account.lvbak");
  writeFileSync(path, spoil(Buffer.from(zipSync(ENTRIES))));
  return (await inspectPaths([path], false))[0];
}

/** An entry's data follows its name. A first byte of all ones is a kind of block that deflate does not have. */
const breaking = (name) => (zip) =>
  zip.fill(0xff, zip.indexOf(name) + name.length, zip.indexOf(name) + name.length + 1);

test.each([
  ["cut off", (zip) => zip.subarray(0, 900)],
  ["damaged in its manifest", breaking("manifest.json")],
  ["damaged in its personas", breaking("database/personas.ndjson")],
])("an archive that is %s is refused in our own words", async (_how, spoil) => {
  expect((await inspected(spoil)).error).toMatch(/^(manifest.json: )?The zip is damaged or cut off\.$/);
});

test.each(["database/images.ndjson", Object.keys(ENTRIES).find((name) => name.startsWith("files/images/"))])(
  "damage to %s costs no persona",
  async (name) => {
    const { personas, warnings, error } = await inspected(breaking(name));
    expect([personas.length, error]).toEqual([3, null]);
    expect(warnings).toEqual([expect.stringMatching(/was left out\. The zip is damaged or cut off\.$/)]);
  },
);
