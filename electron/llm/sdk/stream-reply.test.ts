import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { PROVIDER_IDS } from "../../../shared/llm/providers.ts";
import { buildRequest } from "../build-request.ts";
import { type MockProvider, startMockProvider } from "../testing/mock-provider.ts";
import { CLIP, FACE, requestInput } from "../testing/request-input.ts";
import { streamReply } from "./stream-reply.ts";

const KEY = "sk-SECRET";
const FACE_URL = `data:image/png;base64,${FACE.base64}`;
const HELLO = "\n\n---\n\nHello?";
const messages = buildRequest(requestInput());
const label = expect.stringContaining("Appearance reference (");
const system = expect.stringContaining("Wren keeps bees.");

let mock: MockProvider;
beforeEach(async () => {
  mock = await startMockProvider();
});
afterEach(() => mock.close());
const endpoint = (provider, more = {}) => ({
  provider,
  model: "m",
  baseUrl: mock.baseUrl,
  key: KEY,
  ...more,
});

describe("the request as it is sent", () => {
  it("to OpenAI", async () => {
    await streamReply(endpoint("openai", { model: "gpt-4.1" }), messages);
    const { path, headers, json } = mock.last;
    expect([path, headers.authorization, json.store]).toEqual(["/v1/responses", `Bearer ${KEY}`, false]);
    expect(json.input[0]).toEqual({ role: "system", content: system });
    expect(json.input[1].content.slice(1, 3)).toEqual([
      { type: "input_text", text: label },
      { type: "input_image", image_url: FACE_URL },
    ]);
    expect(json.input[1].content.at(-1)).toEqual({ type: "input_text", text: HELLO });
  });

  it("to Anthropic, with the cache mark on the board's last block", async () => {
    await streamReply(endpoint("anthropic"), messages);
    const { path, headers, json } = mock.last;
    expect([path, headers["x-api-key"]]).toEqual(["/v1/messages", KEY]);
    expect(json.system).toEqual([{ type: "text", text: system }]);
    expect(json.messages[0].content.slice(1)).toEqual([
      { type: "text", text: label },
      { type: "image", source: { type: "base64", media_type: "image/png", data: FACE.base64 } },
      { type: "text", text: expect.stringContaining("sequence matters") },
      {
        type: "image",
        source: { type: "base64", media_type: "image/jpeg", data: CLIP.base64 },
        cache_control: { type: "ephemeral" },
      },
      { type: "text", text: HELLO },
    ]);
  });

  it("to Google", async () => {
    await streamReply(endpoint("google"), messages);
    const { path, headers, json } = mock.last;
    expect([path, headers["x-goog-api-key"]]).toEqual(["/v1/models/m:streamGenerateContent?alt=sse", KEY]);
    expect(json.systemInstruction.parts).toEqual([{ text: system }]);
    expect(json.contents[0].parts.slice(1, 3)).toEqual([
      { text: label },
      { inlineData: { mimeType: "image/png", data: FACE.base64 } },
    ]);
    expect(json.contents[0].parts.at(-1)).toEqual({ text: HELLO });
  });

  it.each(["xai", "compatible"])("to %s", async (provider) => {
    await streamReply(endpoint(provider), messages);
    const { path, headers, json } = mock.last;
    expect([path, headers.authorization]).toEqual(["/v1/chat/completions", `Bearer ${KEY}`]);
    expect(json.messages[0]).toEqual({ role: "system", content: system });
    expect(json.messages[1].content.slice(1, 3)).toEqual([
      { type: "text", text: label },
      { type: "image_url", image_url: { url: FACE_URL } },
    ]);
    expect(json.messages[1].content.at(-1)).toEqual({ type: "text", text: HELLO });
    expect(json.messages).toHaveLength(2);
  });

  it("to a local server with no key, given as its whole endpoint", async () => {
    const local = endpoint("compatible", { key: undefined, baseUrl: `${mock.baseUrl}/chat/completions/` });
    await streamReply(local, messages);
    expect([mock.last.path, mock.last.headers.authorization]).toEqual(["/v1/chat/completions", undefined]);
  });
});

describe.each(PROVIDER_IDS)("%s", (provider) => {
  async function failureOf(answer, more = {}) {
    mock.answer = answer;
    let text = "";
    const error = await streamReply(endpoint(provider, more), messages, {
      onText: (part) => (text += part),
    }).then(
      () => expect.unreachable(),
      (thrown) => thrown,
    );
    return { code: error.code, message: error.message, text };
  }

  it("streams the reply, and reports the very bytes that it sent", async () => {
    const parts = [];
    const sent = [];
    const options = { onText: (part) => parts.push(part), onRequest: (request) => sent.push(request.body) };
    expect(await streamReply(endpoint(provider), messages, options)).toEqual({
      text: "Hello there.",
      ending: "complete",
    });
    expect(parts.filter(Boolean)).toEqual(["Hello", " there."]);
    expect(sent).toEqual([mock.last.raw.toString()]);
  });

  it("takes a persona that stands in the history as a system message", async () => {
    const inChat = requestInput({}, { chatInjection: { position: "in_chat", depth: 0 } });
    await streamReply(endpoint(provider), buildRequest(inChat));
    expect(mock.last.raw.toString()).toMatch(/Hello\?.*Wren keeps bees/);
  });

  it("keeps what has arrived when stopped", async () => {
    mock.answer = { text: "Once", end: "hang" };
    const stop = new AbortController();
    const options = { signal: stop.signal, onText: (part) => part && stop.abort() };
    expect(await streamReply(endpoint(provider), messages, options)).toEqual({
      text: "Once",
      ending: "stopped",
    });
  });

  it("explains a refused key without repeating it", async () => {
    const { code, message } = await failureOf({ status: 401, text: `Incorrect API key: ${KEY}` });
    expect(code).toBe("key-refused");
    expect(message).toContain("refused the API key");
    expect(message).not.toContain(KEY);
  });

  it("explains a rate limit, and does not hammer the provider", async () => {
    const failure = await failureOf({ status: 429, headers: { "retry-after": "20" } });
    expect(failure).toMatchObject({ code: "rate-limited", message: expect.stringContaining("in 20 s") });
    expect(mock.requests).toHaveLength(1);
  });

  it.each([{ silent: true }, { text: "Once", end: "hang" }])("times out on %j", async (answer) => {
    expect(await failureOf(answer, { timeoutSeconds: 0.1 })).toMatchObject({ code: "timeout" });
  });

  it("explains a stream that ends early, after handing over its text", async () => {
    expect(await failureOf({ text: "Once upon", end: "close" })).toMatchObject({
      code: "cut-short",
      text: "Once upon",
    });
  });

  it("explains a dropped socket", async () => {
    expect(await failureOf({ text: "Once upon", end: "drop" })).toMatchObject({ code: "cut-short" });
  });

  it("explains an empty reply", async () => {
    expect(await failureOf({ text: "" })).toMatchObject({ code: "empty-reply" });
  });

  it.each([
    [{ status: 500, raw: `{"error": "needs more memory, ${KEY}"}` }, /HTTP 500.*needs more memory, \[key\]/],
    [{ status: 400, raw: '{"detail": {"msg": "Context is too long"}}' }, /Context is too long/],
    [{ status: 503, raw: "Loading model" }, /It said: Loading model$/],
    [{ status: 502, raw: "<html>Proxy</html>" }, /It said: Bad Gateway$/],
    [{ status: 403, text: "Flagged by moderation" }, /refused the request.*moderation/],
    [{ raw: "<!doctype html>", headers: { "content-type": "text/html" } }, /Check the address.*v1\.$/],
    [{ raw: '{"error": "No endpoints"}', headers: { "content-type": "application/json" } }, /No endpoints/],
  ])("gives the cause of %j", async (answer, message) => {
    expect((await failureOf(answer)).message).toMatch(message);
  });

  it("explains an unknown model, and does not follow a redirect", async () => {
    expect(await failureOf({ status: 404 })).toMatchObject({ code: "model-not-found" });
    const location = `${mock.baseUrl}/elsewhere`;
    expect((await failureOf({ status: 307, headers: { location } })).message).toContain(location);
    expect(mock.requests).toHaveLength(2);
  });

  it("explains a server that is not running", async () => {
    await mock.close();
    expect(await failureOf({})).toMatchObject({ code: "unreachable" });
  });
});

it.each([
  [{ status: 401 }, "wants an API key. Set PERSONA_STUDIO_API_KEY"],
  [{ text: "", finishReason: "length" }, "before it wrote a word"],
])("explains %j from a local server with no key", async (answer, message) => {
  mock.answer = answer;
  await expect(streamReply(endpoint("compatible", { key: undefined }), messages)).rejects.toThrow(message);
});

describe.each(["compatible", "xai"])("the habits of a server behind %s", (provider) => {
  const whole = (finish_reason) => ({
    raw: JSON.stringify({
      object: "chat.completion",
      choices: [{ index: 0, message: { role: "assistant", content: "All at once." }, finish_reason }],
    }),
  });
  const reply = () => streamReply(endpoint(provider), messages);

  it.each([
    ["stop", "complete"],
    [null, "complete"],
    ["length", "length"],
  ])("a whole reply that ends with %s, in answer to a request for a stream", async (reason, ending) => {
    mock.answer = whole(reason);
    expect(await reply()).toEqual({ text: "All at once.", ending });
    expect(mock.requests).toHaveLength(1);
  });

  it("a refusal to stream", async () => {
    mock.answer = ({ json }) =>
      json.stream ? { status: 400, text: "Streaming is not supported" } : whole("stop");
    expect(await reply()).toEqual({ text: "All at once.", ending: "complete" });
  });

  it("no finish reason", async () => {
    mock.answer = { text: "The end.", finishReason: null };
    expect(await reply()).toEqual({ text: "The end.", ending: "complete" });
  });

  it.each([{ text: "Once", finishReason: "error" }, whole("error")])(
    "an error as the finish reason",
    async (answer) => {
      mock.answer = answer;
      await expect(reply()).rejects.toThrow("ended the reply with an error");
    },
  );

  it.each([
    "System role not supported",
    "Conversation roles must alternate user/assistant/user/assistant/...",
    "Developer instruction is not enabled for models/gemma-3-27b-it",
  ])("a template that says: %s", async (text) => {
    mock.answer = ({ json }) =>
      json.messages[0].role === "system" ? { status: 500, text } : { text: "Fine." };
    expect((await reply()).text).toBe("Fine.");
    expect(mock.last.json.messages).toHaveLength(1);
    expect(mock.last.json.messages[0].content[0].text).toEqual(system);

    mock.answer = { status: 500, text };
    await expect(reply()).rejects.toThrow(text);
    expect(mock.requests).toHaveLength(4);
  });
});

describe("OpenRouter's cause", () => {
  const raw = JSON.stringify({ error: { message: `Out of capacity for ${KEY}` } });
  const error = { code: 502, message: "Provider returned error", metadata: { raw } };
  const choice = { index: 0, delta: { content: "" }, finish_reason: "error" };

  it.each([
    { status: 502, raw: JSON.stringify({ error }) },
    { status: 429, raw: JSON.stringify({ error }) },
    { raw: JSON.stringify({ error }) },
    { raw: `data: ${JSON.stringify({ error, choices: [choice] })}\n\ndata: [DONE]\n\n` },
    { raw: `data: ${JSON.stringify({ choices: [{ ...choice, error }] })}\n\ndata: [DONE]\n\n` },
  ])("is quoted, wherever it stands (%#)", async (answer) => {
    mock.answer = answer;
    await expect(streamReply(endpoint("compatible"), messages)).rejects.toThrow(
      "Provider returned error: Out of capacity for [key]",
    );
  });
});

it("keeps a quarter of the context for the reply, unless the caller names a length", async () => {
  await streamReply(endpoint("compatible", { contextTokens: 4096 }), messages);
  await streamReply(endpoint("compatible", { contextTokens: 200_000 }), messages);
  await streamReply(endpoint("compatible"), messages);
  await streamReply(endpoint("compatible"), messages, { maxReplyTokens: 77 });
  expect(mock.requests.map(({ json }) => json.max_tokens)).toEqual([1024, 4096, 4096, 77]);
});

it("takes keep-alive comments for life", async () => {
  mock.answer = { text: "Here.", pings: 30 };
  expect((await streamReply(endpoint("compatible", { timeoutSeconds: 1 }), messages)).text).toBe("Here.");
});
