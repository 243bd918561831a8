import { unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { describe, expect, test } from "vitest";
import { pictureInfo } from "../carriers/picture.ts";
import { joinPng, makeChunk, splitPng } from "../carriers/png-chunks.ts";
import { makeCard, textChunk } from "../carriers/png-text.ts";
import { asPortrait, foundPersona, withPortrait } from "../read/found.ts";
import { readPersonaFile } from "../read/read.ts";
import { TARGETS } from "../registry.ts";
import { convert, personasAt, sample } from "../testing/samples.ts";
import { textChunks } from "../testing/visible-text.ts";

const plain = (width, height, background = "teal") =>
  sharp({ create: { width, height, channels: 3, background } });
const frames = await Promise.all(["red", "blue"].map((colour) => plain(40, 60, colour).png().toBuffer()));
const moving = (format) =>
  sharp(frames, { join: { animated: true } })
    [format]()
    .toBuffer();
const WITH_PICTURES = TARGETS.filter(({ picture }) => picture).map(({ id }) => id);
const found = await personasAt(sample("rolecall/twin-card.json"));

function using(bytes, crop) {
  const portrait = asPortrait(bytes);
  return { edit: (draft) => ({ ...withPortrait(draft, portrait), crop }), blobs: [[portrait.hash, bytes]] };
}
const fatesOf = ({ report }) =>
  report.filter(({ field }) => field === "media.portrait").map(({ fate }) => fate.reason);

describe("an animated portrait", () => {
  test.each(WITH_PICTURES)("moves in %s, or is said not to", async (target) => {
    const written = await convert(found, target, using(await moving("gif")));
    expect(pictureInfo(written.rows[0].portrait).animated).toBe(target === "marinara");
    expect(fatesOf(written).includes("flattened")).toBe(target !== "marinara");
  });

  test.each(["gif", "webp"])(
    "is cropped frame by frame as a %s, in a fresh file and an original",
    async (format) => {
      const how = using(await moving(format), { x: 0, y: 0.5, width: 1, height: 0.5 });
      const juniper = await personasAt(sample("marinara/Juniper Vale.marinara.json"));
      for (const written of [
        await convert(found, "marinara", how),
        await convert(juniper, "original", how),
      ]) {
        expect(await sharp(written.rows[0].portrait).metadata()).toMatchObject({
          format,
          pages: 2,
          width: 40,
          height: 30,
        });
        expect(Buffer.from(written.files[0].bytes).toString()).toContain(`data:image/${format};base64,`);
      }
    },
  );

  test("stays an animated PNG in our card, unless it is cropped", async () => {
    const { chunks, trailer } = splitPng(frames[0]);
    const control = makeChunk("acTL", Buffer.from([0, 0, 0, 2, 0, 0, 0, 0]));
    const apng = joinPng({ chunks: chunks.toSpliced(1, 0, control), trailer });
    const whole = await convert(found, "card-png", using(apng));
    expect([pictureInfo(whole.files[0].bytes).animated, fatesOf(whole)]).toEqual([true, ["kept"]]);
    const cropped = await convert(found, "card-png", using(apng, { x: 0, y: 0, width: 0.5, height: 0.5 }));
    expect(fatesOf(cropped)).toEqual(["cropped", "flattened"]);
  });
});

describe("a huge portrait", async () => {
  const sideways = await plain(4096, 1024).withMetadata({ orientation: 6 }).jpeg().toBuffer();

  test.each(WITH_PICTURES.filter((id) => id !== "sillytavern-bundle"))(
    "is scaled for %s, and said to be",
    async (target) => {
      const { rows, report } = await convert(found, target, using(sideways));
      expect(pictureInfo(rows[0].portrait)).toMatchObject({ width: 512, height: 2048 });
      expect(report.map(({ message }) => message)).toContain("Portrait is scaled down to 512 × 2048.");
    },
  );

  test("is left alone when its crop is small enough", async () => {
    const written = await convert(found, "card-png", using(sideways, { x: 0, y: 0, width: 1, height: 0.25 }));
    expect(pictureInfo(written.rows[0].portrait)).toMatchObject({ width: 1024, height: 1024 });
    expect(fatesOf(written)).toEqual(["cropped"]);
  });
});

describe("a new portrait on a V3 card", () => {
  const smile = { type: "emotion", name: "smile", ext: "png", uri: "__asset:2" };
  const card = (...assets) =>
    JSON.stringify({ spec: "chara_card_v3", data: { name: "Ada", description: "Rows.", assets } });
  const icon = (uri) => ({ type: "icon", name: "main", ext: "webp", uri });
  async function repictured(name, bytes) {
    const file = readPersonaFile({ name, bytes });
    const written = await convert(
      [foundPersona(file, file.rows[0], () => {})],
      "original",
      using(await plain(7, 9).png().toBuffer()),
    );
    expect(pictureInfo(written.rows[0].portrait)).toMatchObject({ width: 7, height: 9 });
    expect(fatesOf(written)).toEqual(["kept"]);
    return { bytes: written.files[0].bytes, assets: written.rows[0].record.get("assets").value };
  }

  test("keeps a PNG's embedded assets, and becomes its icon", async () => {
    const embedded = [1, 2].map((number) => textChunk(`chara-ext-asset_:${number}`, `Asset ${number}`));
    const png = makeCard(frames[0], [textChunk("ccv3", card(icon("__asset:1"), smile)), ...embedded]);
    const { bytes, assets } = await repictured("ada.png", png);
    expect(textChunks(bytes).slice(1)).toEqual(textChunks(png).slice(1));
    expect(assets).toEqual([{ ...icon("ccdefault:"), ext: "png" }, smile]);
  });

  test.each([
    ["replaces the icon", [icon("embeded://assets/1.webp")], ["assets/1.png"]],
    [
      "spares a file that is shared",
      [icon("embeded://assets/1.webp"), { ...smile, uri: "embeded://assets/1.webp" }],
      ["assets/1.webp", "assets/1.png"],
    ],
    ["adds an icon where there was none", [], ["assets/1.webp", "assets/icon/images/main.png"]],
  ])("in a CHARX, %s", async (_what, before, pictures) => {
    const charx = zipSync({ "card.json": Buffer.from(card(...before)), "assets/1.webp": frames[0] });
    const { bytes, assets } = await repictured("ada.charx", charx);
    expect(Object.keys(unzipSync(bytes))).toEqual(["card.json", ...pictures]);
    expect(assets[0]).toMatchObject({ type: "icon", uri: `embeded://${pictures.at(-1)}`, ext: "png" });
  });
});
