import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { chatReply } from "./chat.ts";
import { checkEndpoint } from "./check-endpoint.ts";
import { type MockProvider, startMockProvider } from "./testing/mock-provider.ts";
import { requestInput } from "./testing/request-input.ts";

let mock: MockProvider;
beforeEach(async () => {
  mock = await startMockProvider();
});
afterEach(() => mock.close());

const model = (more = {}) => ({
  provider: "compatible" as const,
  model: "m",
  baseUrl: mock.baseUrl,
  ...more,
});
const hasPicture = ({ raw }) => raw.includes("image_url");
const blindServer = (request) =>
  hasPicture(request) ? { status: 500, text: "image input is not supported" } : { text: "Hello." };

describe("a turn", () => {
  it("checks on every request whether the model sees", async () => {
    const boards = [];
    for (const more of [{}, { takesImages: false }, { model: "gpt-3.5-turbo" }, {}]) {
      boards.push((await chatReply(model(more), requestInput())).board);
    }
    expect(boards).toEqual(["pictures", "unavailable", "unavailable", "pictures"]);
    expect(mock.requests.map(hasPicture)).toEqual([true, false, false, true]);
  });

  it("turns to the description when the server refuses pictures", async () => {
    mock.answer = blindServer;
    const description = { appearance: "Straw hat.", vibe: "", model: "m", createdAt: "2026-01-01T00:00:00Z" };
    const reply = await chatReply(model(), requestInput({ description }));
    expect(reply).toMatchObject({ text: "Hello.", ending: "complete", board: "description" });
    expect(reply.request.body).toContain("Straw hat.");
  });

  it("keeps the text and the request of a reply that fails", async () => {
    mock.answer = { text: "Once upon", end: "close" };
    expect(await chatReply(model(), requestInput())).toMatchObject({
      text: "Once upon",
      ending: "failed",
      error: expect.stringContaining("cut short"),
      request: { url: `${mock.baseUrl}/chat/completions` },
    });
  });
});

describe("the endpoint test", () => {
  it.each([
    ["sees", { text: "Green." }],
    ["unsure", { text: "There is no picture." }],
    ["refuses", blindServer],
  ])("finds that a model %s", async (check, answer) => {
    mock.answer = answer;
    expect(await checkEndpoint(model())).toBe(check);
  });

  it("fails when the model does not answer", async () => {
    mock.answer = { status: 401 };
    await expect(checkEndpoint(model())).rejects.toThrow("wants an API key");
  });
});
