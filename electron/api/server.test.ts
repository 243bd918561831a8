import { copyFileSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { describe, expect, it, onTestFinished } from "vitest";
import { readPersonaFile } from "../../codecs/read/read.ts";
import { sample } from "../../codecs/testing/samples.ts";
import { importPaths } from "../import/import.ts";
import { addOne, scratchLibrary } from "../library/testing/scratch-library.ts";
import { boardFolder } from "../llm/testing/sample-board.ts";
import { workbench } from "../use-cases/open-studio.ts";
import { MAX_BODY_BYTES } from "./guards.ts";
import { startApi } from "./server.ts";

const TOKEN = "right-token";

async function running() {
  const library = await scratchLibrary();
  const id = await addOne(library, {
    body: { name: "Wren", brief: "BRIEF", content: "{{user}} keeps bees." },
  });
  const studio = { ...workbench(library.home, {}), library };
  const { url, close } = await startApi(studio, { port: 0, token: TOKEN });
  onTestFinished(() => void close());

  // `fetch` would not let a test choose the Host header.
  async function call(method, path, { body = undefined, headers = {} } = {}) {
    const all = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json", ...headers };
    const sent = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined));
    const response = await new Promise((resolve, reject) =>
      request(`${url}${path.replace("{id}", id)}`, { method, headers: sent, agent: false }, resolve)
        .on("error", reject)
        .end(typeof body === "object" ? JSON.stringify(body) : body),
    );
    const bytes = await buffer(response);
    const type = response.headers["content-type"];
    return { status: response.statusCode, type, bytes, json: type.includes("json") && JSON.parse(bytes) };
  }
  return { library, studio, id, url, call };
}

describe("guards", () => {
  it("refuse a missing or wrong token on every route", async () => {
    const { call } = await running();
    const { paths } = (await call("GET", "/v1/openapi.json")).json;
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => [method, path]),
    );
    expect(routes.length).toBeGreaterThanOrEqual(9);
    for (const [method, path] of [
      ...routes,
      ["get", "/v1/openapi.json"],
      ["get", "/"],
      ["options", "/v1/personas"],
    ]) {
      for (const authorization of [undefined, "", "Bearer", "Bearer wrong", `Bearer ${TOKEN}x`, TOKEN]) {
        const { status, json } = await call(method, path, { headers: { authorization } });
        expect([status, json.error.code], `${method} ${path} with ${authorization}`).toEqual([
          401,
          "unauthorised",
        ]);
      }
    }
  });

  it("listen on loopback, and refuse another Host or Origin even with the token", async () => {
    const { call, url } = await running();
    const { hostname, port } = new URL(url);
    const statusWith = async (headers) => (await call("GET", "/v1/personas", { headers })).status;
    expect(hostname).toBe("127.0.0.1");
    expect(await statusWith({ host: `localhost:${port}`, origin: url })).toBe(200);
    expect(await statusWith({ host: `site.example:${port}` })).toBe(403);
    expect(await statusWith({ origin: "https://site.example" })).toBe(403);
    expect(await statusWith({ origin: "null" })).toBe(403);
  });

  it("cap a body, whether or not it declares its length", async () => {
    const { call } = await running();
    const declared = { headers: { "content-length": MAX_BODY_BYTES + 1 }, body: "{" };
    const chunked = { headers: { "transfer-encoding": "chunked" }, body: " ".repeat(MAX_BODY_BYTES + 1) };
    for (const options of [declared, chunked]) {
      expect((await call("POST", "/v1/personas/{id}/prompt", options)).status).toBe(413);
    }
  });
});

it("lists, searches and reads personas, and sees changes made elsewhere", async () => {
  const { call, id, library } = await running();
  expect((await call("GET", "/v1/personas")).json).toMatchObject([{ id, name: "Wren" }]);
  await addOne(await scratchLibrary(library.home), { body: { name: "Ash", content: "Tends bar." } });
  expect((await call("GET", "/v1/personas?search=bar")).json).toMatchObject([{ name: "Ash" }]);
  expect((await call("GET", `/v1/personas/${id.slice(0, 8)}`)).json).toMatchObject({
    id,
    body: { name: "Wren" },
  });
  expect(await call("GET", "/v1/personas/nobody")).toMatchObject({
    status: 404,
    json: { error: { code: "not-found" } },
  });
});

it("sets, shows, refreshes and clears a board", async () => {
  const { call, id, library } = await running();
  const imagesDir = await boardFolder("appearance/my face.png", "mood.jpg");
  const { files } = (await call("PUT", "/v1/personas/{id}/images-dir", { body: { imagesDir } })).json;
  expect(files).toMatchObject([{ role: "appearance", status: "loaded" }, { role: "vibe" }]);

  const image = await call("GET", `/v1/personas/{id}/board/appearance/${encodeURIComponent(files[0].name)}`);
  expect(image.type).toMatch(/^image\//);
  expect(image.bytes.equals(readFileSync(files[0].path))).toBe(true);
  expect((await call("GET", "/v1/personas/{id}/board/vibe/absent.png")).status).toBe(404);

  copyFileSync(join(imagesDir, "mood.jpg"), join(imagesDir, "new.jpg"));
  expect((await call("GET", "/v1/personas/{id}/board")).json.files).toHaveLength(3);
  expect((await call("POST", "/v1/personas/{id}/board/refresh")).json.files).toHaveLength(3);

  const post = (route, body) => call("POST", `/v1/personas/{id}/board/${route}`, { body });
  const moved = await post("changes", { action: "use", files: ["new.jpg"], role: "appearance", position: 1 });
  expect(moved.json.files.map(({ key }) => key)).toEqual(["new.jpg", "appearance/my face.png", "mood.jpg"]);
  expect((await post("changes", { action: "leave-out", files: ["absent.png"] })).status).toBe(404);
  expect((await post("changes", { action: "shuffle" })).status).toBe(400);
  const paths = [join(await boardFolder("more.png"), "more.png")];
  expect((await post("files", { paths })).json).toMatchObject({ added: ["more.png"], pushedOff: [] });

  expect((await call("DELETE", "/v1/personas/{id}/images-dir")).json).toMatchObject({
    directory: null,
    files: [],
  });
  expect((await library.get(id)).imagesDir).toBeUndefined();
});

it("builds the prompt for a model that sees, and for one that does not", async () => {
  const { call, id, library } = await running();
  await library.organise([id], { imagesDir: await boardFolder("appearance/face.png") });
  const history = [{ role: "user", content: "Hello?" }];
  const { messages, text } = (await call("POST", "/v1/personas/{id}/prompt", { body: { history } })).json;
  expect(messages).toMatchObject([{ role: "system" }, { content: [{}, {}, { type: "file" }] }, history[0]]);
  expect(text).toContain("Wren keeps bees.");
  const blind = await call("POST", "/v1/personas/{id}/prompt", { body: { takesImages: false } });
  expect(blind.bytes.toString()).not.toMatch(/"file"|BRIEF/);
});

it("exports a persona with its losses, and says why when it cannot", async () => {
  const { call, library } = await running();
  const exportAs = (target, id = "{id}") => call("POST", `/v1/personas/${id}/export`, { body: { target } });
  const [{ name, base64 }] = (await exportAs("card-png")).json.files;
  const { rows } = await readPersonaFile({ name, bytes: Buffer.from(base64, "base64") });
  expect(rows[0].draft.body).toMatchObject({ name: "Wren", content: "{{user}} keeps bees." });
  expect((await exportAs("text")).json.losses).toContainEqual(expect.objectContaining({ field: "brief" }));
  const nameless = await addOne(library, { body: { name: "", content: "Nobody." } });
  expect(await exportAs("sillytavern", nameless)).toMatchObject({
    status: 422,
    json: { error: { message: expect.stringContaining("name") } },
  });
});

it("passes on an export's cautions", async () => {
  const { call, library } = await running();
  const { files } = await importPaths(library, [sample("sillytavern/data")]);
  const { id } = files[0].personas.find(({ name }) => name === "Wren Halloway");
  const cautionsFor = async (target) =>
    (await call("POST", `/v1/personas/${id}/export`, { body: { target } })).json.cautions;
  expect(await cautionsFor("text")).toEqual([]);
  expect(await cautionsFor("original")).toEqual([expect.stringContaining("also holds 7 other personas")]);
});

it("takes null for a field that is left out, and asks for a missing content type", async () => {
  const { call } = await running();
  const prompt = (body, headers = {}) => call("POST", "/v1/personas/{id}/prompt", { body, headers });
  expect(await prompt({ partner: null, history: null, takesImages: null })).toEqual(await prompt({}));
  expect(await prompt({}, { "content-type": "application/x-www-form-urlencoded" })).toMatchObject({
    status: 415,
    json: { error: { message: expect.stringContaining("Content-Type: application/json") } },
  });
});

it.each([
  ["POST", "export", { target: "word" }, 400, /sillytavern-bundle/],
  ["PUT", "images-dir", { imagesDir: "relative" }, 400, /absolute/],
  ["PUT", "images-dir", { imagesDir: join(import.meta.dirname, "absent") }, 422, /folder/],
  ["POST", "prompt", { history: "hello" }, 400, /history/],
  ["POST", "prompt", { messages: [] }, 400, /messages/],
  ["POST", "prompt", "{ not json", 400, /JSON/],
])("names what is wrong with %s %s %j", async (method, route, body, status, cause) => {
  const { call } = await running();
  expect(await call(method, `/v1/personas/{id}/${route}`, { body })).toMatchObject({
    status,
    json: { error: { message: expect.stringMatching(cause) } },
  });
});

it("describes itself from the schemas", async () => {
  const { call } = await running();
  const { openapi, paths } = (await call("GET", "/v1/openapi.json")).json;
  const { schema } = paths["/v1/personas/{id}"].get.responses[200].content["application/json"];
  expect(openapi).toBe("3.1.0");
  expect(schema.properties.body.required).toEqual(["name", "content"]);
  const { content } = paths["/v1/personas/{id}/export"].post.requestBody;
  expect(content["application/json"].schema).toMatchObject({ type: "object", required: ["target"] });
});

it("says when the port is taken", async () => {
  const { studio, url } = await running();
  await expect(startApi(studio, { port: Number(new URL(url).port), token: TOKEN })).rejects.toThrow(
    "is in use",
  );
});

it("adds and switches blocks and variants, and exports one variant", async () => {
  const { call } = await running();
  const post = (path, body) => call("POST", `/v1/personas/{id}/${path}`, { body });
  await post("variants", { name: "Winter" });
  await post("blocks", { label: "Veil", text: "Wears a veil." });
  const bare = "{{user}} keeps bees.";
  expect((await post("blocks/switch", { block: "veil", enabled: false, variant: "winter" })).json.text).toBe(
    bare,
  );
  expect((await call("GET", "/v1/personas/{id}/resolved")).json).toMatchObject({
    text: `${bare}\n\nWears a veil.`,
    variants: [{ name: "Winter" }],
  });
  expect((await post("export", { target: "text", variant: "Winter" })).json.files).toEqual([
    { name: "Wren - Winter.txt", base64: btoa(bare) },
  ]);
  expect((await call("GET", "/v1/personas/{id}/resolved?variant=Noir")).status).toBe(404);
});

it("changes, resets, splits off and combines a variant", async () => {
  const { call } = await running();
  const post = async (path, body) => (await call("POST", `/v1/personas/{id}/${path}`, { body })).json;
  const assignments = [{ field: "content", text: "Cold." }];
  await post("variants", { name: "Winter" });
  expect((await post("fields", { variant: "Winter", assignments })).text).toBe("Cold.");
  expect((await post("variants/rename", { variant: "Winter", name: "Snow" })).variants).toMatchObject([
    { name: "Snow" },
  ]);
  const alone = await post("variants/split", { variant: "Snow" });
  expect(alone).toMatchObject({ text: "Cold.", variants: [] });
  await post("variants/combine", { others: [{ id: alone.id, name: "Ice" }] });
  await post("blocks", { label: "Veil", text: "A veil." });
  await post("blocks/change", { block: "Veil", text: "A net." });
  expect((await post("variants/reset", { variant: "Ice", fields: ["content"] })).text).toBe(
    "{{user}} keeps bees.\n\nA net.",
  );
  await post("blocks/remove", { block: "Veil" });
  expect(await post("variants/remove", { variant: "Ice" })).toMatchObject({
    text: "{{user}} keeps bees.",
    variants: [],
  });
});
