/** Requests to an app. What it sends is untrusted: there are limits on size and time, and no redirect is followed. */
import { setTimeout } from "node:timers/promises";
import { attempt } from "es-toolkit";
import { decodeText } from "../../../codecs/carriers/bytes.ts";
import { parseJson } from "../../../codecs/carriers/json-text.ts";
import { Wire } from "../../../codecs/carriers/wire.ts";
import { mebibytes } from "../../../codecs/common/limits.ts";
import { StudioError } from "../../../shared/studio-error.ts";

const LONGEST_REQUEST_MS = 20_000;
const MOST_BYTES = 64 * 2 ** 20;
/** An app that counts requests by the minute never asks for a longer wait. */
const LONGEST_WAIT_S = 60;

/** The origin of an address as people type it: with no scheme, or with a page of the app after it. */
export function originOf(typed: string): string {
  const address = typed.trim();
  const url = URL.parse(address.includes("://") ? address : `http://${address}`);
  if (!url || !/^https?:$/.test(url.protocol))
    throw new StudioError("not_a_url", `“${typed}” is not a web address.`);
  if (url.username || url.password)
    throw new StudioError("not_a_url", "Leave the user name and password out of the address.");
  return url.origin;
}

export interface Reply {
  status: number;
  bytes: Uint8Array;
  /** Holds nothing when the body is not JSON. */
  json: Wire;
}

interface Call {
  method?: string;
  body?: unknown;
  /** The failing statuses that the caller reads itself. */
  allow?: number[];
}

async function bodyOf(response: Response, app: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MOST_BYTES)
      throw new StudioError("over-limit", `${app} sent more than ${mebibytes(MOST_BYTES)} at once.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export class AppClient {
  readonly origin: string;
  readonly #app: string;
  readonly #headers: Record<string, string>;

  constructor(app: string, origin: string, headers: Record<string, string> = {}) {
    this.#app = app;
    this.origin = origin;
    this.#headers = headers;
  }

  async call(path: string, call: Call = {}): Promise<Reply> {
    let { reply, waitS } = await this.#send(path, call);
    if (reply.status === 429 && !call.allow?.includes(429) && waitS <= LONGEST_WAIT_S) {
      await setTimeout(waitS * 1000);
      ({ reply } = await this.#send(path, call));
    }
    if (reply.status < 300 || call.allow?.includes(reply.status)) return reply;
    throw this.#failure(reply);
  }

  async #send(path: string, { method = "GET", body }: Call): Promise<{ reply: Reply; waitS: number }> {
    // The path may come from the app itself, and the token must never go to another address.
    const url = URL.parse(path, this.origin);
    if (url?.origin !== this.origin)
      throw new StudioError("app-failed", `${this.#app} pointed to another address.`);
    const isJson = body !== undefined && !(body instanceof FormData);
    try {
      const response = await fetch(url, {
        method,
        headers: { ...this.#headers, ...(isJson && { "content-type": "application/json" }) },
        body: isJson ? JSON.stringify(body) : (body as FormData | undefined),
        redirect: "manual",
        signal: AbortSignal.timeout(LONGEST_REQUEST_MS),
      });
      const bytes = await bodyOf(response, this.#app);
      const [, json] = response.headers.get("content-type")?.includes("json")
        ? attempt(() => parseJson(decodeText(bytes)))
        : [];
      const reply = { status: response.status, bytes, json: new Wire(json ?? undefined) };
      return { reply, waitS: Number(response.headers.get("retry-after") ?? Number.NaN) };
    } catch (cause) {
      if (cause instanceof StudioError) throw cause;
      if ((cause as Error).name === "TimeoutError")
        throw new StudioError("timeout", `${this.#app} at ${this.origin} does not answer in time.`);
      throw new StudioError("unreachable", `${this.#app} does not answer at ${this.origin}. Is it running?`, {
        cause,
      });
    }
  }

  #failure({ status, json }: Reply): StudioError {
    const where = `${this.#app} at ${this.origin}`;
    if (status < 400)
      return new StudioError(
        "redirected",
        `${where} redirects elsewhere, which is not followed. Give the address that it ends at.`,
      );
    if (status === 401) return new StudioError("signed-out", `${where} wants a sign-in. Connect it again.`);
    if (status === 403)
      return new StudioError(
        "forbidden",
        `${where} refuses this address. Use the name and port that it was set up with.`,
      );
    if (status === 429)
      return new StudioError(
        "rate-limited",
        `${where} has had too many requests. Try again in a few minutes.`,
      );
    return new StudioError(
      "app-failed",
      `${where} answered ${status}. ${json.get("error").text()?.slice(0, 200) ?? ""}`.trim(),
    );
  }
}
