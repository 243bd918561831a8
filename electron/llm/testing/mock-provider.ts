/** A loopback server that speaks each provider's protocol, and records what the SDK really sent. */
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  raw: Buffer;
  // biome-ignore lint/suspicious/noExplicitAny: each provider has a shape of its own
  json: any;
}

export interface Answer {
  text?: string;
  picture?: Uint8Array;
  /** Fails the request; `text` is then the provider's message. */
  status?: number;
  headers?: Record<string, string>;
  /** In place of the protocol's ending: close cleanly, drop the socket, or stay open in silence. */
  end?: "close" | "drop" | "hang";
  /** For Chat Completions only. */
  finishReason?: string | null;
  /** Keep-alive comments before the reply, 50 ms apart. */
  pings?: number;
  /** The whole body, in place of the protocol's. */
  raw?: string;
  /** Sends nothing at all, not even headers. */
  silent?: boolean;
}

const chatChunk = (delta: object, finish_reason: string | null = null) => ({
  id: "c",
  object: "chat.completion.chunk",
  created: 1,
  model: "m",
  choices: [{ index: 0, delta, finish_reason }],
});
const geminiChunk = (parts: object[], finishReason?: string) => ({
  candidates: [{ content: { role: "model", parts }, finishReason }],
});
const usage = { input_tokens: 1, output_tokens: 1 };
const item = { type: "message", id: "m" };

function streamFor(
  path: string,
  words: string[],
  finishReason: string | null = "stop",
): { body: object[]; ending: object[] } {
  if (path.endsWith("/responses")) {
    return {
      body: [
        { type: "response.created", response: { id: "r", created_at: 1, model: "m" } },
        { type: "response.output_item.added", output_index: 0, item },
        ...words.map((delta) => ({
          type: "response.output_text.delta",
          item_id: "m",
          output_index: 0,
          delta,
        })),
      ],
      ending: [
        { type: "response.output_item.done", output_index: 0, item },
        { type: "response.completed", response: { usage } },
      ],
    };
  }
  if (path.endsWith("/messages")) {
    return {
      body: [
        { type: "message_start", message: { id: "m", model: "m", role: "assistant", usage } },
        { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
        ...words.map((text) => ({
          type: "content_block_delta",
          index: 0,
          delta: { type: "text_delta", text },
        })),
      ],
      ending: [
        { type: "content_block_stop", index: 0 },
        { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
        { type: "message_stop" },
      ],
    };
  }
  if (path.includes(":streamGenerateContent")) {
    return { body: words.map((text) => geminiChunk([{ text }])), ending: [geminiChunk([], "STOP")] };
  }
  return {
    body: words.map((content) => chatChunk({ role: "assistant", content })),
    ending: [chatChunk({}, finishReason)],
  };
}

async function respond(response: ServerResponse, path: string, answer: Answer) {
  const sendJson = (status: number, value: object) =>
    response
      .writeHead(status, { "content-type": "application/json", ...answer.headers })
      .end(JSON.stringify(value));
  if (answer.silent) return;
  if (answer.raw) return response.writeHead(answer.status ?? 200, answer.headers).end(answer.raw);
  if (answer.status) {
    const error = { type: "error", code: answer.status, status: "FAILED", message: answer.text ?? "No." };
    return sendJson(answer.status, { type: "error", error });
  }
  const pictures = answer.picture ? [Buffer.from(answer.picture).toString("base64")] : [];
  if (path.includes("/images/")) return sendJson(200, { data: pictures.map((b64_json) => ({ b64_json })) });
  if (path.endsWith(":generateContent")) {
    const parts = pictures.map((data) => ({ inlineData: { mimeType: "image/png", data } }));
    return sendJson(200, geminiChunk(parts, "STOP"));
  }

  const { body, ending } = streamFor(path, answer.text?.match(/\s*\S+/g) ?? [], answer.finishReason);
  const events = (answer.end ? body : [...body, ...ending]).map(
    (event) => `data: ${JSON.stringify(event)}\n\n`,
  );
  response.writeHead(200, { "content-type": "text/event-stream" });
  if (!answer.end && path.endsWith("/chat/completions")) events.push("data: [DONE]\n\n");
  for (let ping = 0; ping < (answer.pings ?? 0); ping++) {
    response.write(": still here\n\n");
    await setTimeout(50);
  }
  response.write(events.join(""), () => {
    if (answer.end === "drop") response.socket?.end();
    else if (answer.end !== "hang") response.end();
  });
}

export async function startMockProvider() {
  const mock = {
    baseUrl: "",
    /** What a model was asked. */
    requests: [] as Received[],
    /** What the server was asked of itself, and its answers by path: JSON, or a file's bytes. */
    lookups: [] as Received[],
    pages: {} as Record<string, object | (() => object)>,
    answer: { text: "Hello there." } as Answer | ((request: Received) => Answer | Promise<Answer>),
    get last() {
      return mock.requests.at(-1) as Received;
    },
    async close() {
      server.close().closeAllConnections();
    },
  };
  const server = createServer(async (request, response) => {
    const raw = await buffer(request);
    const json = request.headers["content-type"]?.includes("json") ? JSON.parse(raw.toString()) : undefined;
    const received = { path: request.url ?? "", headers: request.headers, raw, json };
    const page = mock.pages[new URL(received.path, mock.baseUrl).pathname];
    if (page || request.method === "GET") {
      mock.lookups.push(received);
      const body = typeof page === "function" ? page() : page;
      response.writeHead(page ? 200 : 404).end(body instanceof Uint8Array ? body : JSON.stringify(body));
      return;
    }
    mock.requests.push(received);
    respond(
      response,
      received.path,
      typeof mock.answer === "function" ? await mock.answer(received) : mock.answer,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  mock.baseUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return mock;
}

export type MockProvider = Awaited<ReturnType<typeof startMockProvider>>;
