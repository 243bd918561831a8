import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { contextSizeOf } from "../context-size.ts";
import { generatePicture } from "../sdk.ts";
import { type MockProvider, startMockProvider } from "../testing/mock-provider.ts";
import { modelNames } from "./model-list.ts";

let mock: MockProvider;
let other: MockProvider;
beforeEach(async () => {
  [mock, other] = await Promise.all([startMockProvider(), startMockProvider()]);
});
afterEach(() => Promise.all([mock.close(), other.close()]));

const endpoint = (more = {}) => ({
  provider: "compatible" as const,
  model: "m",
  baseUrl: mock.baseUrl,
  key: "KEY",
  ...more,
});
const listing = (...data) => ({ "/v1/models": { data } });
const named = (...ids) => ids.map((id) => ({ id }));

describe("the context size", () => {
  it.each([
    [
      "KoboldCpp, under any name",
      {},
      6144,
      {
        ...listing({ id: "koboldcpp/x", owned_by: "koboldcpp" }),
        "/api/extra/true_max_context_length": { value: 6144 },
      },
    ],
    [
      "OpenRouter",
      { model: "a/b:nitro" },
      32_768,
      listing(
        { id: "m", context_length: 8 },
        { id: "a/b", context_length: 131_072, top_provider: { context_length: 32_768 } },
      ),
    ],
    ["vLLM, as text", {}, 9000, listing({ id: "m", context_length: null, max_model_len: "9000" })],
    [
      "an old Ollama",
      {},
      4096,
      { ...listing(...named("m:latest")), "/api/ps": { models: [{ name: "m:latest" }] } },
    ],
    ["Anthropic", { provider: "anthropic" }, 200_000, listing({ id: "m", max_input_tokens: 200_000 })],
    [
      "Google",
      { provider: "google" },
      32_000,
      { "/v1/models": { models: [{ name: "models/m", inputTokenLimit: 32_000 }] } },
    ],
    ["a list with no sizes", {}, undefined, listing(...named("m"))],
    ["a server with no list", {}, undefined, {}],
  ])("of %s", async (_server, more, size, pages) => {
    mock.pages = pages;
    expect(await contextSizeOf(endpoint(more))).toBe(size);
  });

  it("of Ollama, which is first asked to load the model", async () => {
    const models = [{ name: "another:latest", context_length: 512 }];
    mock.pages = {
      ...listing(...named("another:latest", "m:latest")),
      "/api/ps": { models },
      "/api/generate": () => ({ done: models.push({ name: "m:latest", context_length: 8192 }) > 0 }),
    };
    expect([await contextSizeOf(endpoint()), await contextSizeOf(endpoint())]).toEqual([8192, 8192]);
    expect(mock.lookups.flatMap(({ json }) => json ?? [])).toEqual([{ model: "m", stream: false }]);
  });

  it("is not asked for when the user has set it", async () => {
    expect([await contextSizeOf(endpoint({ contextTokens: 3000 })), mock.lookups]).toEqual([3000, []]);
  });

  it("is remembered for a hosted server, and asked anew of a local one", async () => {
    let size = 1000;
    const fetch = async () => Response.json({ data: [{ id: "m", context_length: size++ }] });
    const twice = async (more) => [await contextSizeOf(endpoint(more)), await contextSizeOf(endpoint(more))];
    expect(await twice({ fetch })).toEqual([1000, 1001]);
    expect(await twice({ fetch, baseUrl: mock.baseUrl.replace("http", "https") })).toEqual([1002, 1002]);
  });
});

describe("the list of models", () => {
  const makes = (id, ...output_modalities) => ({ id, architecture: { output_modalities } });
  const gemini = (id, method) => ({ name: `models/${id}`, supportedGenerationMethods: [method] });

  it.each([
    [
      "openai",
      "authorization",
      listing(...named("gpt-10", "gpt-9", "gpt-image-2", "tts-1")),
      ["gpt-9", "gpt-10"],
      ["gpt-image-2"],
    ],
    [
      "compatible",
      "authorization",
      listing(makes("a", "text"), makes("b", "text", "image")),
      ["a", "b"],
      ["b"],
    ],
    [
      "google",
      "x-goog-api-key",
      {
        "/v1/models": {
          models: [
            gemini("pro", "generateContent"),
            gemini("aqa", "generateAnswer"),
            gemini("imagen-4", "predict"),
          ],
        },
      },
      ["pro"],
      ["imagen-4"],
    ],
    [
      "xai",
      "authorization",
      {
        "/v1/language-models": { models: named("grok") },
        "/v1/image-generation-models": { models: named("imagine") },
      },
      ["grok"],
      ["imagine"],
    ],
  ])("of %s, by job", async (provider, header, pages, chat, drawing) => {
    mock.pages = pages;
    expect(await modelNames(endpoint({ provider }), "chat")).toEqual(chat);
    expect(await modelNames(endpoint({ provider }), "drawing")).toEqual(drawing);
    expect(mock.lookups[0].headers[header]).toContain("KEY");
  });

  it.each([{}, { "/v1/models": Buffer.from("<html>") }])("is missed in plain words", async (pages) => {
    mock.pages = pages;
    await expect(modelNames(endpoint(), "chat")).rejects.toThrow("gave no list of models");
  });
});

describe("a drawing that comes as a link", () => {
  const PICTURE = Buffer.from("picture");
  const draw = async (url, more = {}, images = []) => {
    mock.answer = { raw: JSON.stringify({ data: [{ url }] }) };
    return Buffer.from(await generatePicture(endpoint(more), { text: "A bee", images }));
  };

  it.each(["compatible", "openai", "xai"])(
    "is fetched for %s, with the key for its own origin alone",
    async (provider) => {
      mock.pages["/out/1.png"] = PICTURE;
      other.pages["/v1/2.png"] = PICTURE;
      expect(await draw("/out/1.png", { provider })).toEqual(PICTURE);
      expect(await draw(`${other.baseUrl}/2.png`, { provider }, [PICTURE])).toEqual(PICTURE);
      expect(await draw(`data:image/png;base64,${PICTURE.toString("base64")}`, { provider })).toEqual(
        PICTURE,
      );
      expect(mock.lookups[0].headers.authorization).toBe("Bearer KEY");
      expect(JSON.stringify(other.lookups[0].headers)).not.toContain("KEY");
    },
  );

  it("is refused when it is too large, missing, or no web address", async () => {
    other.pages["/v1/huge.png"] = Buffer.alloc(51 * 2 ** 20);
    await expect(draw(`${other.baseUrl}/huge.png`)).rejects.toThrow("at most 50 MiB");
    await expect(draw(`${other.baseUrl}/gone.png`)).rejects.toThrow(/link to its picture.*Not Found/);
    await expect(draw(import.meta.url)).rejects.toThrow("file: is not followed");
  });
});
