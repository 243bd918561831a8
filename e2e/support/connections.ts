import { expect, type Locator } from "@playwright/test";
import type { Studio } from "./studio.ts";

export interface StandIn {
  url: string;
  /** Ours alone, as `METHOD /path`. */
  requests: string[];
  faults: Partial<Record<"before" | "after", (request: string) => unknown>>;
  /** Lumiverse's valid tokens. */
  tokens?: Set<string>;
  /** Marinara's personas. */
  rows?: Map<string, AppPersona>;
  close(): void;
}

interface AppPersona {
  id: string;
  name: string;
  description: string;
}

/** A stand-in, and its personas as its own user sees and edits them. */
export interface App {
  server: StandIn;
  add(values: Partial<AppPersona>): Promise<unknown>;
  list(): Promise<AppPersona[]>;
  textOf(name: string): Promise<string | undefined>;
  retype(name: string, from: string, to: string): Promise<unknown>;
  remove(name: string): Promise<unknown>;
}

/** By a computed path, since the stand-ins are written without types. */
const untyped = (file: string) =>
  import(new URL(`../../electron/sync/testing/${file}`, import.meta.url).href);

const standIns = await untyped("stand-ins.ts");

export const ACCOUNT: { user: string; password: string } = standIns.ACCOUNT;

const OWN_TOKEN = { authorization: "Bearer own" };

type Call = (method: string, path: string, body?: object) => Promise<Response>;

function caller(url: string, headers: object): Call {
  return (method, path, body) =>
    fetch(url + path, {
      method,
      headers: { "x-test-user": "1", ...(body && { "content-type": "application/json" }), ...headers },
      body: JSON.stringify(body),
    });
}

function appOn(server: StandIn, at: string, listPath: string, editBy: string, headers = {}): App {
  const call = caller(server.url + at, headers);
  async function list(): Promise<AppPersona[]> {
    const answer = (await (await call("GET", listPath)).json()) as AppPersona[] | { data: AppPersona[] };
    return "data" in answer ? answer.data : answer;
  }
  const named = async (name: string): Promise<AppPersona | undefined> =>
    (await list()).find((each) => each.name === name);
  return {
    server,
    list,
    add: (values) => call("POST", "", values),
    textOf: async (name) => (await named(name))?.description,
    async retype(name, from, to) {
      const persona = await named(name);
      return call(editBy, `/${persona?.id}`, { description: persona?.description.replace(from, to) });
    },
    remove: async (name) => call("DELETE", `/${(await named(name))?.id}`),
  };
}

export interface AppLorebooks {
  list(): Promise<{ key: string; name: string }[]>;
  entries(book: string): Promise<{ id: string; title: string; content: string }[]>;
  addEntry(book: string, entry: { title: string; keys: string[]; content: string }): Promise<unknown>;
  editEntry(book: string, id: string, values: { content: string }): Promise<unknown>;
  remove(book: string): Promise<unknown>;
}

export async function lorebooksOfLumiverse({ server }: App): Promise<AppLorebooks> {
  const { lumiverseLorebooks } = await untyped("app-lorebooks.ts");
  const call = caller(`${server.url}/api/v1`, OWN_TOKEN);
  return lumiverseLorebooks(async (...request: Parameters<Call>) => (await call(...request)).json());
}

export async function marinara(): Promise<App> {
  return appOn(await standIns.marinaraStandIn(), "/api/characters/personas", "/list", "PATCH");
}

export async function lumiverse(): Promise<App> {
  const server: StandIn = await standIns.lumiverseStandIn();
  server.tokens?.add("own");
  return appOn(server, "/api/v1/personas", "?limit=1000", "PUT", OWN_TOKEN);
}

/** Clicks the button that has this name. */
export async function press(within: Locator, name: string): Promise<void> {
  await within.getByRole("button", { name, exact: true }).click();
}

export async function expectMark(studio: Studio, name: string, mark: string): Promise<void> {
  const row = studio.page.getByRole("listbox", { name: "Personas" }).getByRole("option", { name });
  await expect(row.getByRole("img", { name: mark })).toBeVisible({ timeout: 15_000 });
}

export function hasSyncProcess({ app }: Studio): Promise<boolean> {
  return app.evaluate(({ app }) => app.getAppMetrics().some(({ name }) => name === "Persona Studio sync"));
}
