/** Signing in to Lumiverse, its paged lists, and its push. */
import { once } from "node:events";
import { uniqBy } from "es-toolkit";
import type { Wire } from "../../../../codecs/carriers/wire.ts";
import { formatNumber } from "../../../../shared/library/wording.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import type { SignIn } from "../../adapter.ts";
import { AppClient } from "../http.ts";

export const PERSONAS = "/api/v1/personas";
const PAGE = 1000;
const MOST_PAGES = 100;

export function clientFor(place: string, token: string | undefined): AppClient {
  if (!token) throw new StudioError("signed-out", `Lumiverse at ${place} wants a sign-in. Connect it again.`);
  return new AppClient("Lumiverse", place, { authorization: `Bearer ${token}` });
}

/** Lumiverse allows eight sign-ins in five minutes, good ones included, so only connecting makes one. */
export async function signIn(place: string, { user, password }: SignIn): Promise<string> {
  if (!user || !password) throw new StudioError("usage", "Lumiverse needs a user name and a password.");
  const call = { method: "POST", body: { username: user, password }, allow: [400, 401, 422, 429] };
  const { status, json } = await new AppClient("Lumiverse", place).call("/api/auth/sign-in/username", call);
  const token = json.get("token").text();
  if (token) return token;
  if (status === 429)
    throw new StudioError(
      "rate-limited",
      "Lumiverse allows eight sign-ins in five minutes. Wait a little, and try again.",
    );
  throw new StudioError("signed-out", "Lumiverse does not know that user name and password.");
}

/** A write between two pages shifts the rows, so one may come twice. */
export async function everyRow(client: AppClient, path: string): Promise<Wire[]> {
  const rows: Wire[] = [];
  for (let page = 0; page < MOST_PAGES; page++) {
    const { json } = await client.call(`${path}?limit=${PAGE}&offset=${rows.length}`);
    if (!Array.isArray(json.get("data").value))
      throw new StudioError("wrong-app", `${client.origin} did not send one of Lumiverse's lists.`);
    const more = json.get("data").items();
    rows.push(...more);
    if (!more.length || rows.length >= (json.get("total").number() ?? 0))
      return uniqBy(rows, (row) => row.get("id").value);
  }
  throw new StudioError("over-limit", `Lumiverse lists more than ${formatNumber(PAGE * MOST_PAGES)} rows.`);
}

/** Ends when the socket closes. A message is only a reason to sync, so its contents are not trusted with anything. */
export async function listen(client: AppClient, onChange: () => void, signal: AbortSignal): Promise<void> {
  const { WebSocket } = await import("undici");
  const { json } = await client.call("/api/v1/ws-ticket", { method: "POST" });
  const socket = new WebSocket(
    `${client.origin.replace(/^http/, "ws")}/api/ws?ticket=${encodeURIComponent(json.get("ticket").text() ?? "")}`,
  );
  socket.addEventListener("message", ({ data }) => {
    if (/"(PERSONA|GLOBAL_ADDON|WORLD_BOOK)_\w+"/.test(String(data))) onChange();
  });
  try {
    await once(socket, "close", { signal });
  } finally {
    socket.close();
  }
}
