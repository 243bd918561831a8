/** The rules for fresh exports, and each app's traps. */
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { setField } from "../shared/persona/body-fields.ts";
import { jsonFile } from "./common/file-names.ts";
import { asPortrait, foundPersona, withPortrait } from "./read/found.ts";
import { readPersonaFile } from "./read/read.ts";
import { TARGETS } from "./registry.ts";
import { convert, personasAt, sample } from "./testing/samples.ts";
import { textChunks, visibleText } from "./testing/visible-text.ts";

const from = (name) => personasAt(sample(name));
const parsed = (bytes) => JSON.parse(Buffer.from(bytes).toString());
const setting = (field, value) => ({
  edit: (draft) => ({ ...draft, body: setField(draft.body, field, value) }),
});
const lossOf = ({ report }, field) => report.find((loss) => loss.field === field);

function usingPortrait(name) {
  const portrait = asPortrait(readFileSync(sample(name)));
  return { edit: (draft) => withPortrait(draft, portrait), blobs: [[portrait.hash, portrait.bytes]] };
}

test.each([...TARGETS.map(({ id }) => id), "original"])(
  "%s carries no card that was in the portrait",
  async (target) => {
    const options = usingPortrait("awkward/portrait-with-old-card.png");
    const { files } = await convert(await from("rolecall/twin-card.png"), target, options);
    const text = files.map(({ bytes }) => visibleText(bytes)).join();
    expect(text).toContain(target === "text" ? "Quirks:" : "Tobiah Quill");
    expect(text).not.toMatch(/STALE-MARKER|Stale Name/);
    expect(text).not.toContain(options.blobs[0][0]);
  },
);

test("a JPEG portrait becomes the card's pixels, and with none a card is drawn", async () => {
  const found = await from("rolecall/rcpersona-minimal.json");
  const options = usingPortrait("awkward/jpeg-named-png.png");
  const { width, height } = asPortrait(options.blobs[0][1]);
  const pixelsOf = async (how) =>
    PNG.sync.read(Buffer.from((await convert(found, "card-png", how)).files[0].bytes));
  expect(await pixelsOf(options)).toMatchObject({ width, height });
  const [red, blue] = await Promise.all(
    ["#c00000", "#0000c0"].map((color) => pixelsOf(setting("presentation.signatureColor", color))),
  );
  expect(red.data[0]).toBeGreaterThan(red.data[2]);
  expect(blue.data[0]).toBeLessThan(blue.data[2]);
});

test("when another app has changed our card, its version wins, with a warning", async () => {
  const [file] = (await convert(await from("lumiverse/bare-api-object.json"), "card-png")).files;
  expect(textChunks(file.bytes).map(({ keyword }) => keyword)).toEqual(["chara", "persona-studio"]);
  const { opened } = readPersonaFile(file);
  const chara = opened.payloads.find(({ keyword }) => keyword === "chara");
  const bytes = opened.rebuild(new Map([[chara, chara.splice({ data: { description: "Changed there." } })]]));
  const { rows, warnings } = readPersonaFile({ ...file, bytes });
  expect(rows[0].draft.body.content).toBe("Changed there.");
  expect(warnings).toEqual([expect.stringContaining("Another app has changed this card")]);
});

test("mature narrows to after dark for RoleCall, and is reported", async () => {
  const written = await convert(
    await from("rolecall/rcpersona-minimal.json"),
    "rcpersona",
    setting("rating", "mature"),
  );
  expect(parsed(written.files[0].bytes).data.metadata.content_rating).toBe("after_dark");
  expect(lossOf(written, "rating").kind).toBe("changed");
});

test("the original comes with cautions: who else is in it, and whether its app would take it", async () => {
  const cautions = async (name, how) =>
    (await convert((await from(name)).slice(0, 1), "original", how)).cautions.join();
  expect(await cautions("sillytavern/personas_20261225.json")).toContain("7 other personas");
  expect(await cautions("lumiverse/personas-only.lvbak")).toContain("export the Lumiverse archive");
  expect(await cautions("other/risu-basic.png", setting("content", ""))).toContain(
    "refuses a persona with no text",
  );
  expect(await cautions("other/risu-basic.png")).toBe("");
});

test.each([
  ["rolecall-json", "sections.quirks", "Hums.", /RoleCall will not send it/],
  ["lumiverse", "chatInjection.position", "none", /sends the persona all the same/],
  ["textgen", "content", "{{user}} and {{User}}", /\{\{User\}\} is sent as typed/],
])("what %s holds but will not use is reported", async (target, field, value, message) => {
  const found = await from("other/risu-basic.png");
  expect(lossOf(await convert(found, target), "prompt")).toBeUndefined();
  expect(lossOf(await convert(found, target, setting(field, value)), "prompt").message).toMatch(message);
});

test.each(["A baker.\n\nAppearance: tall.\n\nA twin.", "Body: tall.\n\nA twin."])(
  "a labelled paragraph does not cost RoleCall the rest of %j",
  async (text) => {
    const { rows } = await convert(
      await from("other/risu-basic.png"),
      "rolecall-json",
      setting("content", text),
    );
    expect(rows[0].draft.body.sections).toBeUndefined();
    expect(rows[0].draft.body.content.trim().split(/\n+/)).toEqual(text.split(/\n+/));
  },
);

test("a bundle says so when it names a lorebook that it does not hold", async () => {
  const written = await convert(await from("sillytavern/personas_20261225.json"), "sillytavern-bundle");
  expect(lossOf(written, "knowledgeRefs").message).toContain("“Harbor Notes” were never imported");
});

test("an appended scenario is not also said to stay behind", async () => {
  const found = await from("marinara/Juniper Vale.marinara.json");
  const { report } = await convert(found, "text", { options: { appendExtras: true } });
  expect(report.filter(({ message }) => /scenario/i.test(message))).toMatchObject([{ kind: "folded" }]);
});

test("an add-on with an outlet goes where the text calls for it", async () => {
  const addon = { label: "Hat", content: "a red hat", enabled: true, outlet_name: "Hat" };
  const record = {
    name: "Ada",
    description: "In {{persona_outlet:: hat}}.",
    subjective_pronoun: "",
    metadata: { addons: [addon] },
  };
  const file = readPersonaFile(jsonFile("ada.json", record));
  const { rows } = await convert([foundPersona(file, file.rows[0], () => {})], "text", {
    options: { appendExtras: true },
  });
  expect(rows[0].draft.body.content).toBe("In a red hat.");
});

test("the brief and the tagline stand in for each other", async () => {
  const asTitle = await convert(await from("other/risu-basic.png"), "lumiverse", setting("brief", "Mine."));
  expect(parsed(asTitle.files[0].bytes).personas[0].title).toBe("Mine.");
  expect(lossOf(asTitle, "brief").kind).toBe("moved");
  const asComment = await convert(
    await from("lumiverse/bare-api-object.json"),
    "marinara",
    setting("identity.tagline", "Me."),
  );
  expect(parsed(asComment.files[0].bytes).data.comment).toBe("Me.");
  expect(lossOf(asComment, "identity.tagline").kind).toBe("moved");
});

test("a platform's own book id goes to no other platform", async () => {
  const found = await from("rolecall/twin-card.json");
  const [lorebookId] = found[0].draft.body.knowledgeRefs;
  for (const target of ["sillytavern", "lumiverse"]) {
    const written = await convert(found, target);
    expect(visibleText(written.files[0].bytes)).not.toContain(lorebookId);
    expect(lossOf(written, "knowledgeRefs").kind).toBe("dropped");
  }
});

test("a SillyTavern bundle has fresh keys, no default, a picture for each key, and the books", async () => {
  const found = await from("sillytavern/data/default-user");
  const entries = unzipSync((await convert(found, "sillytavern-bundle")).files[0].bytes);
  const backup = parsed(Object.entries(entries).find(([name]) => name.startsWith("personas_"))[1]);
  const keys = Object.keys(backup.personas);
  expect(keys).toHaveLength(8);
  expect(Object.keys(backup)).toEqual(["personas", "persona_descriptions"]);
  for (const key of keys) {
    expect(found.map((persona) => persona.key)).not.toContain(key);
    expect(PNG.sync.read(Buffer.from(entries[`User Avatars/${key}`]))).toMatchObject({
      width: 512,
      height: 768,
    });
  }
  const lorebook = readFileSync(sample("sillytavern/data/default-user/worlds/Harbor Notes.json"));
  expect(parsed(entries["worlds/Harbor Notes.json"])).toEqual(parsed(lorebook));
});

test("an extension's data goes back to SillyTavern with the persona", async () => {
  const name = "other/sillytavern-pme-backup.json";
  const extensionOf = (bytes) => Object.values(parsed(bytes).persona_descriptions)[0].pme;
  const { files } = await convert(await from(name), "sillytavern", setting("content", "Edited."));
  expect(extensionOf(files[0].bytes)).toEqual({
    ...extensionOf(readFileSync(sample(name))),
    blocks: expect.any(Array),
  });
});

test("a Lumiverse archive has fresh ids, no default, every column, and only the entries that it allows", async () => {
  const name = "lumiverse/lumiverse-wren-2026-07-20-101500.lvbak";
  const rowsOf = (entries) =>
    Buffer.from(entries["database/personas.ndjson"]).toString().trim().split("\n").map(parsed);
  const real = rowsOf(unzipSync(readFileSync(sample(name))));
  const found = [...(await from(name)), ...(await from("other/risu-basic.png"))];
  const entries = unzipSync((await convert(found, "lumiverse-archive")).files[0].bytes);
  for (const path of Object.keys(entries))
    expect(path).toMatch(/^(manifest\.json|database\/\w+\.ndjson|files\/images\/[\w-]+\.png)$/);
  const rows = rowsOf(entries);
  expect(rows.map(({ is_default }) => is_default)).toEqual([0, 0, 0, 0]);
  for (const row of rows) {
    expect(real.map(({ id }) => id)).not.toContain(row.id);
    expect(Object.keys(row)).toEqual(
      expect.arrayContaining(Object.keys(real[0]).filter((key) => key !== "user_id")),
    );
  }
  expect(rows.filter(({ image_id }) => entries[`files/images/${image_id}.png`])).toHaveLength(2);
});

test("a persona that the app would refuse is left out, and the others are written", async () => {
  const found = [...(await from("other/risu-empty-prompt.png")), ...(await from("other/risu-basic.png"))];
  expect(await convert(found, "risu-png")).toMatchObject({
    files: [{ name: "Odile Marsh_export.png" }],
    refused: [{ persona: "Nobody Yet" }],
  });
});

test("LettuceAI is given no persona without text, fresh or edited", async () => {
  const lettuce = (await personasAt(sample("other"))).filter(({ format }) => /uec|lettuce/.test(format));
  expect(new Set(lettuce.map(({ format }) => format)).size).toBe(2);
  for (const target of ["uec", "original"]) {
    const { files, refused } = await convert(lettuce, target, setting("content", " "));
    expect(files).toEqual([]);
    expect(refused.map(({ message }) => message)).toEqual(
      lettuce.map(({ draft }) =>
        expect.stringContaining(`${draft.body.name} cannot be exported: LettuceAI's library page`),
      ),
    );
  }
});

test("what an app's importer is known not to take is said", async () => {
  const found = await from("lumiverse/lumiverse-personas-2026-07-20.json");
  for (const target of ["lumiverse", "original"])
    expect((await convert(found, target)).cautions.join()).toMatch(/can import this file.*archive instead/);
  expect((await convert(found, "lumiverse-archive")).cautions).toEqual([]);
  expect(TARGETS.find(({ id }) => id === "marinara").steps.join()).toMatch(
    /1\.5\.8.*tags, stats and alternative/,
  );
});
