/** Blocks and variants on their way to the apps, and back. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { previewPersona } from "../../codecs/preview/preview.ts";
import { TARGETS } from "../../codecs/registry.ts";
import { personasAt, sample } from "../../codecs/testing/samples.ts";
import { withBlockChanged } from "../../shared/persona/blocks.ts";
import { injectedText } from "../../shared/persona/injected-text.ts";
import { resolve } from "../../shared/persona/variants.ts";
import { asExportables } from "../import/loose-personas.ts";
import { combinePersonas, splitOff } from "../library/combine-personas.ts";
import { addOne, draft, scratchFolder } from "../library/testing/scratch-library.ts";
import { editFileAt, scene } from "./testing/scene.ts";

const ARCHIVE = sample("lumiverse/lumiverse-wren-2026-07-20-101500.lvbak");
const BLOCKS = [
  { id: "coat", label: "Coat", text: "Wears an oilskin coat.", enabled: true },
  { id: "gown", label: "Gown", text: "Wears a ball gown.", enabled: false },
  { id: "rain", label: "Rain", text: "It never stops raining.", enabled: true, shared: "rain" },
];
const SPACE = {
  id: "s",
  name: "Space",
  overrides: ["content"],
  body: { name: "", content: "I pilot a freighter." },
  switches: { coat: false },
};
const KESTREL = {
  body: {
    name: "Kestrel",
    content: "I fly the mail.",
    sections: { quirks: "Hums." },
    identity: { age: "thirtyish" },
    blocks: BLOCKS,
  },
  sendsDetails: true,
  variants: [SPACE],
};

function fileOf(name, json) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, JSON.stringify(json, null, 2));
  return path;
}
const previewOf = async (path, lens, style) =>
  (await previewPersona(asExportables(await personasAt(path))[0], { lens, style, now: new Date() })).raw;
const changeBlock = (library, id, block, change) =>
  library.edit(id, (stored) => ({ ...stored, body: withBlockChanged(stored.body, block, change) }));

describe.each(TARGETS.map(({ id }) => id))("%s", (target) => {
  test("gets each block that is on once, holds or names the one that is off, and gives edits back to their place", async () => {
    const { library, exportTo, bring } = await scene();
    const id = await addOne(library, KESTREL);
    const { path, losses } = await exportTo(target, id);
    const [{ draft: back }] = await personasAt(path);
    expect(injectedText(back).match(/oilskin|raining|gown/g)).toEqual(["oilskin", "raining"]);
    const isHeld = back.body.blocks?.some(({ label }) => label === "Gown") ?? false;
    expect(losses.some(({ label }) => label === "Block “Gown”")).toBe(!isHeld);
    expect(await bring(path)).toMatchObject([{ id, outcome: "same" }]);

    for (const [from, to] of [
      ["oilskin", "old"],
      ["raining", "snowing"],
      ["thirtyish", "forty"],
    ])
      editFileAt(path, from, to);
    expect(await bring(path, "update")).toMatchObject([{ id, conflicts: [] }]);
    const blocks = [
      { ...BLOCKS[0], text: "Wears an old coat." },
      BLOCKS[1],
      { ...BLOCKS[2], text: "It never stops snowing." },
    ];
    const { body, variants } = await library.get(id);
    expect([body, variants]).toEqual([{ ...KESTREL.body, identity: { age: "forty" }, blocks }, [SPACE]]);
  });

  test("gets every variant under the one name, and an edit of one stays in it", async () => {
    const { library, exportTo, bring } = await scene();
    const id = await addOne(library, KESTREL);
    const { paths } = await exportTo(target, id, { allVariants: true });
    const copies = await personasAt(...paths);
    expect(copies).toHaveLength(target === "card-png" ? 1 : 2);
    if (target !== "text")
      expect(new Set(copies.map(({ draft }) => draft.body.name))).toEqual(new Set(["Kestrel"]));
    if (target === "card-png") return expect(copies[0].draft.variants).toEqual([SPACE]);
    for (const path of paths) editFileAt(path, "freighter", "tug");
    expect((await bring(paths, "update")).map(({ outcome }) => outcome)).toEqual(["same", "updated"]);
    const record = await library.get(id);
    expect([record.body, record.variants]).toEqual([
      KESTREL.body,
      [{ ...SPACE, body: { name: "", content: "I pilot a tug." } }],
    ]);
  });
});

test("a variant is told apart in its title, and has a place of its own in an install", async () => {
  const { library, install } = await scene();
  const [id, st] = [await addOne(library, KESTREL), await install()];
  const sent = await st.send(id, undefined, { allVariants: true });
  expect(sent.map(({ key }) => [st.settings().power_user.personas[key], st.descriptor(key).title])).toEqual([
    ["Kestrel", undefined],
    ["Kestrel", "Space"],
  ]);
  expect(await st.send(id, undefined, { variant: "space" })).toMatchObject([
    { key: sent[1].key, action: "update", alsoChanged: [] },
  ]);
});

test("a variant that was edited in another studio's card merges by words", async () => {
  const [here, there] = [await scene(), await scene()];
  const id = await addOne(here.library, KESTREL);
  const [{ id: theirs }] = await there.bring((await here.exportTo("card-png", id)).path);
  const saying = (content) => (stored) => ({
    ...stored,
    variants: [{ ...SPACE, body: { name: "", content } }],
  });
  await here.library.edit(id, saying("I stole a freighter."));
  await there.library.edit(theirs, saying("I pilot a tug."));
  expect(await here.bring((await there.exportTo("card-png", theirs)).path, "update")).toMatchObject([
    { id, conflicts: [] },
  ]);
  expect(resolve(await here.library.get(id), "Space").body.content).toBe("I stole a tug.");
});

test("namesakes become variants and are split off again, and their links go along", async () => {
  const { library, exportTo, bring, bodyOf } = await scene();
  const [id, other] = await library.add([
    draft("Kestrel", "I fly the mail."),
    draft("Kestrel", "I pilot a freighter."),
  ]);
  const { path } = await exportTo("sillytavern", other);
  await combinePersonas(library, id, [{ id: other, name: "Space" }]);
  editFileAt(path, "freighter", "tug");
  expect(await bring(path, "update")).toMatchObject([{ id }]);
  expect([await bodyOf(id), (await library.list({ search: "tug" })).length]).toEqual([
    draft("Kestrel", "I fly the mail.").body,
    1,
  ]);

  const split = await splitOff(library, id, "space");
  editFileAt(path, "pilot", "sold");
  expect(await bring(path, "update")).toMatchObject([{ id: split }]);
  expect([(await bodyOf(split)).content, (await library.get(id)).variants]).toEqual([
    "I sold a tug.",
    undefined,
  ]);
});

test("a shared block is edited once, and outlives the persona that it was edited in", async () => {
  const { library, bodyOf } = await scene();
  const [first, second] = await library.add([
    KESTREL,
    { body: { name: "Pip", content: "", blocks: [{ ...BLOCKS[2], enabled: false }] } },
  ]);
  await changeBlock(library, first, "rain", { text: "It hails." });
  await library.trash([first]);
  expect((await bodyOf(second)).blocks).toEqual([{ ...BLOCKS[2], text: "It hails.", enabled: false }]);
  expect((await library.history.list(second))[0].draft.body.blocks[0].text).toBe(BLOCKS[2].text);
});

test("Lumiverse's shared add-ons come in, go out in their table, and survive a file that only names them", async () => {
  const { bring, exportTo, bodyOf, library } = await scene();
  const [{ id }] = await bring(ARCHIVE);
  const shared = (await bodyOf(id)).blocks.filter((block) => block.shared);
  expect(shared).toMatchObject([{ label: "Rainy season", enabled: true }]);
  await library.edit(id, (stored) => ({ ...stored, crop: { x: 0, y: 0, width: 1, height: 0.5 } }));
  const files = unzipSync(readFileSync((await exportTo("lumiverse-archive", id)).path));
  const rows = (name) =>
    Buffer.from(files[`database/${name}.ndjson`]).toString().trim().split("\n").map(JSON.parse);
  expect(JSON.parse(rows("personas")[0].metadata)).toMatchObject({
    attached_global_addons: [{ id: rows("global_addons")[0].id, enabled: true }],
    avatar_crop_image_id: rows("images")[1].id,
  });
  await bring(sample("lumiverse/lumiverse-personas-2026-07-20.json"), "update");
  expect((await bodyOf(id)).blocks.filter((block) => block.shared)).toEqual(shared);
});

const item = (id, text, enabled) => ({ type: "item", id, title: id, text, enabled });
const pmeFile = (pme, description = "Mends clocks.") =>
  fileOf("personas.json", {
    personas: { "a.png": "Wren" },
    persona_descriptions: { "a.png": { position: 0, description, pme } },
  });
const PME = {
  blocks: [
    item("coat", "Oilskin.", true),
    {
      type: "group",
      id: "g",
      title: "Hurt",
      enabled: false,
      items: [item("limp", "Limps.", true), item("cut", "Bleeds.", true)],
    },
  ],
};
const alts = (active) => JSON.stringify([{ id: "a", label: "Night", content: " Tired. ", active, extra: 1 }]);
const marinaraFile = (active, scenario) =>
  fileOf("a.marinara.json", {
    type: "marinara_persona",
    data: { name: "Wren", description: "Mends clocks.", scenario, altDescriptions: alts(active) },
  });
const lumiverseFile = (content) =>
  fileOf("a.json", {
    name: "Wren",
    description: "Mends clocks.",
    subjective_pronoun: "",
    metadata: {
      addons: [
        { id: "b", content, enabled: true, sort_order: 5 },
        { id: "a", content: "First.", enabled: true, sort_order: 2 },
      ],
    },
  });

test.each([
  ["an add-on", () => lumiverseFile("Second."), "b", { text: "Last." }, () => lumiverseFile("Last.")],
  [
    "an alt description",
    () => marinaraFile(true, "Dusk."),
    "a",
    { enabled: false },
    () => marinaraFile(false, "Dusk."),
  ],
  [
    "the scenario",
    () => marinaraFile(true, "Dusk."),
    "scenario",
    { text: "Dawn." },
    () => marinaraFile(true, "Dawn."),
  ],
  [
    "an item of a group that was off",
    () => pmeFile(PME),
    "limp",
    { enabled: true },
    () =>
      pmeFile({
        blocks: [
          PME.blocks[0],
          {
            ...PME.blocks[1],
            enabled: true,
            items: [item("limp", "Limps.", true), item("cut", "Bleeds.", false)],
          },
        ],
      }),
  ],
])("%s is written back in its own place, and nothing else moves", async (_, before, block, change, after) => {
  const { library, bring, exportTo } = await scene();
  const [{ id }] = await bring(before());
  await changeBlock(library, id, block, change);
  expect(readFileSync((await exportTo("original", id)).path, "utf8")).toBe(readFileSync(after(), "utf8"));
});

test("each preview is what its app sends", async () => {
  expect(await previewOf(lumiverseFile(" Second. "), "lumiverse")).toBe("Mends clocks.\nFirst.\nSecond.");
  expect(await previewOf(marinaraFile(true, "Dusk."), "marinara", "none")).toBe(
    "Mends clocks.\n Tired.\nDusk.",
  );
  const personaStats = JSON.stringify({ rpgStats: { enabled: true, hp: { value: 18, max: 24 } } });
  expect(await previewOf(fileOf("a.json", { name: "Wren", personaStats }), "marinara", "none")).toBe(
    "Max HP: 24",
  );
  const settings = { additionalJoiner: "\\n- ", wrapperEnabled: true, wrapperTemplate: "[{{PROMPT}}]" };
  expect(await previewOf(pmeFile({ ...PME, settings }), "sillytavern")).toBe("[Mends clocks.\n- Oilskin.]");
  const unlinked = pmeFile(
    { linkedToNative: false, local: { description: "Mends clocks." } },
    "An old draft.",
  );
  for (const lens of ["sillytavern", "full"]) expect(await previewOf(unlinked, lens)).toBe("Mends clocks.");
});

test("Marinara's sprites and gallery come in as portraits", async () => {
  const { library, bring, bodyOf } = await scene();
  const file = JSON.parse(readFileSync(sample("marinara/Juniper Vale.marinara.json"), "utf8"));
  file.data.gallery[0].data = `data:image/png;base64,${readFileSync(sample("rolecall/twin-card.png"), "base64")}`;
  const path = fileOf("Juniper.marinara.json", file);
  const { portraits } = (await bodyOf((await bring(path))[0].id)).media;
  expect(portraits.map(({ label }) => label)).toEqual(["happy", "sheet"]);
  for (const { ref } of portraits) expect((await library.blobs.read(ref)).length).toBeGreaterThan(0);
});
