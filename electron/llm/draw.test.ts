import sharp from "sharp";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { Boards } from "../board/boards.ts";
import { localImaging as imaging } from "../imaging/imaging.ts";
import { scratchFolder } from "../library/testing/scratch-library.ts";
import { drawPersona } from "./draw.ts";
import { type MockProvider, startMockProvider } from "./testing/mock-provider.ts";
import { boardFolder } from "./testing/sample-board.ts";

const persona = {
  body: { name: "Wren", brief: "BRIEF", content: "", sections: { appearance: "Straw hat." } },
};
const faces = (count) => Array.from({ length: count }, (_, index) => `appearance/${index}.jpg`);

let mock: MockProvider;
beforeEach(async () => {
  mock = await startMockProvider();
  const picture = sharp({ create: { width: 8, height: 12, channels: 3, background: "teal" } });
  mock.answer = { picture: await picture.jpeg().toBuffer() };
});
afterEach(() => mock.close());

async function draw(choice, files, changes = {}) {
  const request = {
    persona,
    prompt: "On a hill.",
    personaReference: true,
    imagesDir: await boardFolder(...files),
  };
  const boards = new Boards({ home: scratchFolder(), imaging });
  const endpoint = { model: "gemini-3-image", baseUrl: mock.baseUrl, key: "k", ...choice };
  return drawPersona(endpoint, { ...request, ...changes }, { boards, imaging });
}

async function multipart({ raw, headers }) {
  const form = await new Response(raw, { headers: { "content-type": headers["content-type"] } }).formData();
  const images = await Promise.all(
    form.getAll("image[]").map(async (file) => Buffer.from(await file.arrayBuffer())),
  );
  return { prompt: form.get("prompt"), images };
}

const WIRES = {
  openai: ["/v1/images/edits", multipart],
  compatible: ["/v1/images/edits", multipart],
  google: [
    "/v1/models/gemini-3-image:generateContent",
    ({ json }) => {
      const [{ text }, ...parts] = json.contents[0].parts;
      return { prompt: text, images: parts.map(({ inlineData }) => Buffer.from(inlineData.data, "base64")) };
    },
  ],
  xai: [
    "/v1/images/edits",
    ({ json }) => ({
      prompt: json.prompt,
      images: json.images.map(({ url }) => Buffer.from(url.split(",")[1], "base64")),
    }),
  ],
};

describe.each(Object.keys(WIRES))("%s", (provider) => {
  const [path, read] = WIRES[provider];

  it("gets the appearance pictures alone, at their own size and without EXIF", async () => {
    const { png, ...report } = await draw({ provider }, [...faces(2), "mood.jpg"]);
    const { prompt, images } = await read(mock.last);
    expect(mock.last.path).toBe(path);
    expect(await Promise.all(images.map(async (bytes) => (await sharp(bytes).metadata()).width))).toEqual([
      1500, 1501,
    ]);
    expect(Buffer.concat(images).includes("PRIVATE-EXIF")).toBe(false);
    expect(prompt).toMatch(/written persona wins.*Straw hat.*Wren\. On a hill\.$/s);
    expect(prompt).not.toContain("BRIEF");
    expect(report).toEqual({ referencesSent: 2 });
    expect(await sharp(png).metadata()).toMatchObject({ format: "png", width: 8 });
  });

  it.each([
    [{ status: 401 }, "key-refused"],
    [{ status: 429 }, "rate-limited"],
    [{ silent: true }, "timeout"],
    [{}, "empty-reply"],
  ])("explains %j", async (answer, code) => {
    mock.answer = answer;
    const timeoutSeconds = code === "timeout" ? 0.1 : undefined;
    await expect(draw({ provider, timeoutSeconds }, [], { personaReference: false })).rejects.toMatchObject({
      code,
    });
  });
});

it.each([
  [{ provider: "xai" }, 3],
  [{ provider: "xai", referenceLimit: 2 }, 2],
  [{ provider: "google", model: "gemini-2.5-flash-image" }, 3],
])("sends %j as many as it allows, and reports the limit", async (choice, limit) => {
  const { warning } = await draw(choice, faces(4));
  expect((await WIRES[choice.provider][1](mock.last)).images).toHaveLength(limit);
  expect(warning).toContain(`at most ${limit} of the 4`);
});

it("explains a vibe-only board before sending anything", async () => {
  await expect(draw({ provider: "openai" }, ["mood.jpg"])).rejects.toThrow("only vibe pictures");
  expect(mock.requests).toEqual([]);
});

it("sends no picture without the flag, whatever the prompt says", async () => {
  await draw({ provider: "openai" }, faces(1), {
    personaReference: false,
    prompt: "A selfie of you, as in the references.",
  });
  expect(mock.last.path).toBe("/v1/images/generations");
});

it("tells the model the persona's pronouns, age and height", async () => {
  const body = { ...persona.body, identity: { pronouns: "he/him", age: "71", height: "150 cm" } };
  await draw({ provider: "xai" }, faces(1), { persona: { body } });
  expect(mock.last.json.prompt).toContain("Wren.\nPronouns: he/him\nAge: 71\nHeight: 150 cm");
});

it("says that a board's folder is gone, not that it has no pictures", async () => {
  const imagesDir = `${scratchFolder()}/gone`;
  await expect(draw({ provider: "xai" }, [], { imagesDir })).rejects.toThrow("folder is missing");
  expect(mock.requests).toEqual([]);
});
