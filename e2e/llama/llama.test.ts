/** Whether a real llama.cpp takes our requests. Its model is random, so nothing here judges the writing. */
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { propose } from "../../electron/llm/assist/propose.ts";
import { buildRequest } from "../../electron/llm/build-request.ts";
import { chatReply } from "../../electron/llm/chat.ts";
import { checkEndpoint } from "../../electron/llm/check-endpoint.ts";
import { contextSizeOf } from "../../electron/llm/context-size.ts";
import { streamReply } from "../../electron/llm/sdk.ts";
import { modelNames } from "../../electron/llm/server/model-list.ts";
import { CLIP, FACE, requestInput } from "../../electron/llm/testing/request-input.ts";
import { planFor } from "../../shared/assist/plan.ts";
import { asTurns } from "../../shared/llm/chat.ts";
import { type Llama, startLlama } from "./llama-server.ts";
import { TEMPLATES } from "./templates.ts";

const plain = () => sharp({ create: { width: 80, height: 80, channels: 3, background: "teal" } });
const face = { ...FACE, base64: (await plain().png().toBuffer()).toString("base64") };
const clip = { ...CLIP, base64: (await plain().jpeg().toBuffer()).toString("base64") };
const history = asTurns(["Hello?", "Who is there?", "A friend."]);
const chat = (changes = {}, body = {}) => requestInput({ pictures: [], history, ...changes }, body);
const inChat = (depth, role) => ({ chatInjection: { position: "in_chat", depth, role } });

const CHATS = {
  scene: chat({ context: "A storm." }),
  "persona ahead of the chat": chat({}, inChat(9, "system")),
  "persona within the chat": chat({}, inChat(1, "system")),
  "persona as the model's first turn": chat({}, inChat(9, "assistant")),
  "persona as the model's last turn": chat({}, inChat(0, "assistant")),
};

let llama: Llama;
function running(options) {
  beforeAll(async () => {
    llama = await startLlama(options);
  });
  afterAll(() => llama.stop());
}

describe.each([
  ["roles by turns", "scene"],
  ["system first", "persona within the chat"],
  ["no system role", "scene"],
])("a template with %s", (name, refused) => {
  running({ template: TEMPLATES[name], context: 2048, sees: false });

  it(`refuses the unshaped ${refused}`, async () => {
    const response = await llama.post({ messages: buildRequest(CHATS[refused]) });
    expect([response.ok, await response.text()]).toEqual([false, expect.stringContaining("Jinja Exception")]);
  });

  it.each(Object.keys(CHATS))("takes our %s", async (kind) => {
    const reply = await streamReply(llama.endpoint, buildRequest(CHATS[kind]), { maxReplyTokens: 8 });
    expect(reply).toEqual({ text: expect.stringMatching(/^[a-z]{8}$/), ending: "length" });
  });

  it("takes a writing task, and makes no proposal of a reply that is cut off", async () => {
    const plan = planFor({ body: { name: "Wren", content: "{{user}} keeps bees." } }, { task: "rewrite" });
    await expect(
      propose(llama.endpoint, plan, { lore: [], pictures: [] }, { onProgress() {} }),
    ).rejects.toThrow("was cut off");
  });

  it("passes the connection test, which finds that it cannot see", async () => {
    expect(await checkEndpoint(llama.endpoint)).toBe("refuses");
  });
});

describe("a server that sees, with a context of 4,096", () => {
  running({ template: TEMPLATES["roles by turns"], context: 4096, sees: true });
  const long = asTurns(
    Array.from({ length: 61 }, (_, index) => `Line ${index}. ${"The bees hum. ".repeat(15)}`),
  );

  it("lists its model, and gives its own context in place of the model's", async () => {
    expect(await modelNames(llama.endpoint, "chat")).toEqual(["tiny.gguf"]);
    expect(await contextSizeOf(llama.endpoint)).toBe(4096);
  });

  it("takes the test's picture", async () => {
    expect(await checkEndpoint(llama.endpoint)).toBe("unsure");
  });

  it("takes as much of a board as fits, appearance first", async () => {
    const reply = await chatReply(llama.endpoint, chat({ pictures: [face, clip, { ...clip }, { ...clip }] }));
    expect(reply).toMatchObject({
      ending: "length",
      board: "pictures",
      leftOut: { appearance: 0, vibe: 2, turns: 0 },
    });
  });

  it("refuses a long chat whole, and takes it as we cut it, with room for the whole reply", async () => {
    const input = chat({ history: long });
    expect(await (await llama.post({ messages: buildRequest(input) })).text()).toContain(
      "exceed_context_size",
    );
    const { text, error, leftOut, request } = await chatReply(llama.endpoint, input);
    expect([error, text.length]).toEqual([undefined, 1024]);
    expect(request.body).toMatch(new RegExp(`Wren keeps bees.*"Line ${leftOut.turns}\\..*Line 60\\.`));
    const { usage } = await (await llama.post(JSON.parse(request.body))).json();
    expect(usage.prompt_tokens).toBeGreaterThan(2048);
    expect(usage.prompt_tokens).toBeLessThanOrEqual(3072);
  });

  it("says when the persona alone is too long by the server's count", async () => {
    const { error } = await chatReply(llama.endpoint, chat({}, { content: "The bees hum. ".repeat(400) }));
    expect(error).toContain("The persona does not fit");
  });
});
