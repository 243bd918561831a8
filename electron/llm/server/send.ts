/** Every request to a model's server leaves through here. */
import { once } from "es-toolkit";
import type { Endpoint } from "../endpoint.ts";
import { cutShort, explainStatus, redirected, unreachable } from "./failures.ts";

/** Node's own `fetch` gives up after 300 s of silence, whatever the user's time limit. */
const patientFetch = once(async (): Promise<typeof fetch> => {
  const undici = await import("undici");
  const dispatcher = new undici.Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return (url, init) =>
    (undici.fetch as unknown as typeof fetch)(url, { ...init, dispatcher } as RequestInit);
});

/** Anything but a success is a `StudioError`. `onBytes` hears each part of the body as it is read. */
export async function send(
  endpoint: Endpoint,
  url: string,
  init: RequestInit = {},
  onBytes?: (bytes: Uint8Array) => void,
): Promise<Response> {
  const request = endpoint.fetch ?? (await patientFetch());
  // Following a redirect would hand Anthropic's and Google's key headers to another host.
  const response = await request(url, { ...init, redirect: "manual" }).catch((error: Error) => {
    if (init.signal?.aborted) throw error;
    // Electron's fetch fails on a redirect, where Node's returns it.
    throw /redirect was cancelled/i.test(error.message) ? redirected(endpoint) : unreachable(endpoint, error);
  });
  if (!response.ok) throw explainStatus(endpoint, response, await response.text().catch(() => ""));
  if (!response.body) return response;

  const watched = new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      onBytes?.(bytes);
      controller.enqueue(bytes);
    },
  });
  response.body
    .pipeTo(watched.writable, { signal: init.signal ?? undefined, preventAbort: true })
    .catch((error) => watched.writable.abort(init.signal?.aborted ? error : cutShort(endpoint)))
    .catch(() => {});
  return new Response(watched.readable, { status: response.status, headers: [...response.headers] });
}

/** The SDK sets these for its own calls. */
export function keyHeaders({ provider, key }: Endpoint): Record<string, string> {
  if (!key) return {};
  if (provider === "anthropic") return { "x-api-key": key, "anthropic-version": "2023-06-01" };
  return provider === "google" ? { "x-goog-api-key": key } : { authorization: `Bearer ${key}` };
}
