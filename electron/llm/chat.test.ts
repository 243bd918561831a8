import { range } from "es-toolkit";
import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { asTurns } from "../../shared/llm/chat.ts";
import { chatReply } from "./chat.ts";
import { checkEndpoint } from "./check-endpoint.ts";
import { type MockProvider, startMockProvider } from "./testing/mock-provider.ts";
import { CLIP, FACE, requestInput } from "./testing/request-input.ts";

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

describe("a turn that no model took", () => {
  it("does not claim that the board went", async () => {
    mock.answer = { status: 401 };
    const refused = await chatReply(model(), requestInput());
    await mock.close();
    for (const reply of [refused, await chatReply(model(), requestInput())]) {
      expect(reply).toMatchObject({ ending: "failed", board: "none" });
      expect(reply.isAccepted).toBeUndefined();
    }
  });
});

describe("a turn in a small context", () => {
  const line = (index) => `Message ${index}. ${"The bees hum in the lavender. ".repeat(10)}`;
  const history = asTurns(Array.from({ length: 81 }, (_, index) => line(index)));
  const pictures = [CLIP, FACE, CLIP, FACE].map((picture) => ({ ...picture }));
  const description = { appearance: "Straw hat.", vibe: "", model: "m", createdAt: "2026-01-01T00:00:00Z" };
  const sent = () => mock.last.raw.toString();

  it("leaves nothing out of a chat that fits, or of one whose context is unknown", async () => {
    for (const more of [{ contextTokens: 20_000 }, {}]) {
      const reply = await chatReply(model(more), requestInput({ history, pictures }));
      expect([reply.ending, reply.leftOut]).toEqual(["complete", undefined]);
      expect(sent()).toContain("Message 0.");
    }
  });

  it("keeps appearance pictures before vibe, and the latest messages", async () => {
    mock.pages["/v1/models"] = { data: [{ id: "m", context_length: 6144 }] };
    const { board, leftOut } = await chatReply(model(), requestInput({ history, pictures }));
    expect([board, leftOut]).toMatchObject(["pictures", { contextTokens: 6144, appearance: 0, vibe: 2 }]);
    expect(sent().match(/data:image\/\w+/g)).toEqual(["data:image/png", "data:image/png"]);
    const numbers = sent()
      .match(/(?<=Message )\d+/g)
      .map(Number);
    expect(numbers).toEqual(range(leftOut.turns, 81));
    expect(history[leftOut.turns].role).toBe("user");
    expect(mock.last.json.max_tokens).toBe(1536);
  });

  it("sends the description when no picture fits, and says when that does not fit either", async () => {
    const small = await chatReply(model({ contextTokens: 1024 }), requestInput({ description }));
    expect(small).toMatchObject({ board: "description", leftOut: { appearance: 1, vibe: 1, turns: 0 } });
    expect(sent()).toContain("Straw hat.");
    const tiny = await chatReply(
      model({ contextTokens: 256, takesImages: false }),
      requestInput({ description }),
    );
    expect(tiny).toMatchObject({ board: "none", leftOut: { description: true, appearance: 0 } });
  });

  it.each([
    ["The persona does not fit", requestInput({}, { content: line(0).repeat(20) })],
    ["Your message does not fit", requestInput({ history: asTurns([`<|endoftext|>${line(0).repeat(20)}`]) })],
  ])("sends nothing, and says: %s", async (words, input) => {
    const reply = await chatReply(model({ contextTokens: 1024 }), input);
    expect(reply).toMatchObject({ ending: "failed", board: "none", error: expect.stringContaining(words) });
    expect(mock.requests).toEqual([]);
  });

  it("cuts further for a server that counts more tokens, but not for ever", async () => {
    const overflow = { status: 400, text: "This model's maximum context length is 4096 tokens." };
    mock.answer = ({ raw }) => (raw.length > 8000 ? overflow : { text: "Fits." });
    const turn = () => chatReply(model({ contextTokens: 4096 }), requestInput({ history, pictures: [] }));
    expect((await turn()).text).toBe("Fits.");
    expect(mock.requests).toHaveLength(2);
    mock.answer = overflow;
    expect((await turn()).error).toContain("too long for the context");
    expect(mock.requests).toHaveLength(6);
  });
});

describe("the endpoint test", () => {
  it.each([500, 429])("fails on a %i for its picture", async (status) => {
    mock.answer = (request) => (hasPicture(request) ? { status, text: "Busy." } : { text: "ready" });
    await expect(checkEndpoint(model())).rejects.toThrow(/not a request with a picture.*Busy/);
  });

  it("fails on a template that takes one message, but no chat", async () => {
    mock.answer = ({ json }) =>
      json.messages.length > 1 ? { status: 500, text: "Bad template" } : { text: "ready" };
    await expect(checkEndpoint(model())).rejects.toThrow("Bad template");
  });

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
