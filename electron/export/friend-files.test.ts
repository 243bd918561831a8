import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { describe, expect, it } from "vitest";
import { pixelPrint } from "../../codecs/read/copy.ts";
import { readPersonaFile } from "../../codecs/read/read.ts";
import { textChunks } from "../../codecs/testing/visible-text.ts";
import { runCli } from "../../e2e/support/cli.ts";
import { scratchLibrary } from "../library/testing/scratch-library.ts";
import { exportFiles } from "../use-cases/export.ts";
import { importFiles } from "../use-cases/import.ts";
import { workbench } from "../use-cases/open-studio.ts";
import { createPersona, readPersona } from "../use-cases/personas.ts";

const ADA = {
  name: "Ada",
  brief: "A private note.",
  content: "{{user}} rows.\n# No heading <b>",
  sections: { quirks: "Hums." },
  identity: { tagline: "Ferry pilot", age: "30" },
  presentation: { colors: [{ hex: "#ff0000", label: "Coat" }] },
  blocks: [{ id: "a", label: "Limp", text: "A secret limp.", enabled: false }],
};
const decode = (bytes) => PNG.sync.read(Buffer.from(bytes));
const flat = (grey) =>
  PNG.sync.write(Object.assign(new PNG({ width: 8, height: 8 }), { data: Buffer.alloc(256, grey) }));

async function scratchStudio() {
  const library = await scratchLibrary();
  const studio = { ...workbench(library.home), library };
  const pictured = async (body, bytes) => ({
    ...body,
    media: { portrait: { role: "portrait", ref: await library.blobs.put(bytes) } },
  });
  const take = async ({ name, bytes }) => {
    writeFileSync(join(library.home, name), bytes);
    return (await importFiles(studio, { paths: [join(library.home, name)] })).files[0].personas[0];
  };
  const add = (body) => createPersona(studio, { draft: { body } });
  const write = (id, target) => exportFiles(studio, { ids: [id], target });
  return { studio, library, pictured, take, add, write };
}

describe("the designed card", () => {
  it("shows the palette, and imports as the plain card does, with the portrait and not the design", async () => {
    const [ours, theirs] = [await scratchStudio(), await scratchStudio()];
    const id = await ours.add(await ours.pictured(ADA, flat(200)));
    const [designed] = (await ours.write(id, "card-designed")).files;
    const [plain] = (await ours.write(id, "card-png")).files;
    const at = (1102 * 800 + 400) * 4;
    expect([...decode(designed.bytes).data.subarray(at, at + 3)]).toEqual([255, 0, 0]);
    expect(readPersonaFile(designed).rows[0].draft).toEqual(readPersonaFile(plain).rows[0].draft);

    const { body, id: there } = await readPersona(theirs.studio, await theirs.take(designed));
    const portrait = readFileSync(theirs.library.blobs.path(body.media.portrait.ref));
    expect(pixelPrint(portrait)).toBe(pixelPrint(plain.bytes));
    expect(Buffer.compare((await theirs.write(there, "original")).files[0].bytes, designed.bytes)).toBe(0);
    expect(decode((await theirs.write(there, "card-png")).files[0].bytes).width).toBe(8);

    const changed = await theirs.pictured(body, flat(90));
    await theirs.library.update([there], (record) => ({ ...record, body: changed }));
    const [edited] = (await theirs.write(there, "original")).files;
    expect(decode(readPersonaFile(edited).rows[0].portrait).data[0]).toBe(90);
  });

  it("gives no portrait to a persona that has none, and is no change when it comes back", async () => {
    const { add, write, take } = await scratchStudio();
    const { files, link } = await write(await add(ADA), "card-designed");
    await link();
    expect(readPersonaFile(files[0]).rows[0].portrait).toBeUndefined();
    expect((await take(files[0])).outcome).toBe("same");
  });
});

describe("a sheet", () => {
  it("as Markdown reads as typed, and names what it leaves out", async () => {
    const { add, write } = await scratchStudio();
    const { files, losses } = await write(await add(ADA), "sheet-md");
    expect(Buffer.from(files[0].bytes).toString()).toBe(
      "# Ada\n\n*Ferry pilot*\n\n- **Age:** 30\n- **Palette:** Coat \\#ff0000\n\n## About\n\nAda rows.  \n\\# No heading \\<b\\>\n\n## Quirks\n\nHums.\n",
    );
    expect(losses.map(({ label }) => label)).toEqual(["Brief", "Block “Limp”"]);
  });

  it("as a picture holds no data, runs on to more pages, and names what it cannot letter", async () => {
    const { add, write } = await scratchStudio();
    const { files, cautions } = await write(
      await add({ ...ADA, content: "Oar 🌙\n".repeat(70) }),
      "sheet-png",
    );
    expect(files.map(({ name }) => name)).toEqual(["Ada - sheet.png", "Ada - sheet 2.png"]);
    expect(files.flatMap(({ bytes }) => textChunks(bytes))).toEqual([]);
    expect(cautions).toEqual([expect.stringMatching(/no letters for: 🌙$/)]);
  });

  it("is written by the export command, and convert says where to go", async () => {
    const { add, library } = await scratchStudio();
    const flags = ["--to", "sheet-md", "--out", join(library.home, "out"), "--json"];
    const { files } = JSON.parse((await runCli(library.home, ["export", await add(ADA), ...flags])).stdout);
    expect(readFileSync(files[0], "utf8")).toMatch(/^# Ada\n/);
    expect((await runCli(library.home, ["convert", files[0], ...flags])).stderr).toContain('Only "export"');
  });

  it("too long for a picture is refused", async () => {
    const { add, write } = await scratchStudio();
    const { files, refused } = await write(await add({ ...ADA, content: "Oar\n".repeat(600) }), "sheet-png");
    expect([files, refused[0].message]).toEqual([[], expect.stringContaining("Markdown takes any length")]);
  });
});
