/** What particular apps, and things that are no app, may do to a sync. */
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { addOne, draft, scratchFolder } from "../../library/testing/scratch-library.ts";
import { backUpLibrary } from "../../use-cases/backup.ts";
import { connect, disconnect } from "../../use-cases/connections.ts";
import { Connections } from "../connections.ts";
import { emptyApp } from "../testing/apps.ts";
import { connectedTo } from "../testing/connected.ts";
import { AppClient, originOf } from "./http.ts";

async function serving(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    answer(response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

async function inStep(id, options, persona = draft("Ash", "I row.")) {
  const scene = await connectedTo([id], options);
  const ash = await addOne(scene.library, persona);
  await scene.link(ash);
  return { ...scene, ash, first: await scene.sync() };
}

test.each([" Localhost:7860 ", "HTTP://localhost:7860/chat/1?x#y"])("%j is an address", (typed) => {
  expect(originOf(typed)).toBe("http://localhost:7860");
});

test("a redirect is not followed", async () => {
  const elsewhere = await serving((response) => response.end());
  const { url } = await serving((response) => response.writeHead(307, { location: elsewhere.url }).end());
  await expect(new AppClient("Lumiverse", url).call("/")).rejects.toMatchObject({ code: "redirected" });
  expect(elsewhere.requests).toEqual([]);
});

test("a picture that an app places at another address is not fetched", async () => {
  const elsewhere = await serving((response) => response.end());
  const { app, sync } = await inStep("marinara");
  app.server.rows.get((await app.only()).key).avatarPath = `${elsewhere.url}/a.png`;
  expect(await sync()).toMatchObject([
    { outcome: "failed", notes: ["Marinara pointed to another address."] },
  ]);
  expect(elsewhere.requests).toEqual([]);
});

test("an endless answer is cut off", async () => {
  const { url } = await serving(function pour(response) {
    response.write(Buffer.alloc(2 ** 20), (error) => error || pour(response));
  });
  await expect(new AppClient("Marinara", url).call("/")).rejects.toThrow("more than 64 MiB");
});

test("the other app on the same port is named, and so is a wrong password", async () => {
  const { studio, app } = await connectedTo(["lumiverse"]);
  const { place } = await emptyApp("marinara");
  await expect(connect(studio, { app: "lumiverse", place, ...app.signIn })).rejects.toThrow(
    "is Marinara, not",
  );
  await expect(connect(studio, { app: "marinara", place: app.place })).rejects.toThrow("is Lumiverse, not");
  await expect(
    connect(studio, { app: "lumiverse", place: app.place, user: "wren", password: "wrong" }),
  ).rejects.toThrow("user name and password");
});

test("the token is in no backup, goes to no edited address, and ends with the connection", async () => {
  const { studio, library, app, sync } = await inStep("lumiverse");
  const connections = new Connections(library.home);
  const token = await connections.tokenOf(await connections.find(app.connection));
  const file = join(scratchFolder(), "backup.zip");
  await backUpLibrary(studio, { file });
  const backedUp = Buffer.concat(Object.values(unzipSync(readFileSync(file))));
  expect([backedUp.includes("I row."), backedUp.includes(token)]).toEqual([true, false]);

  const elsewhere = await serving((response) => response.end());
  const path = join(library.home, "settings", "connections", `${app.connection}.json`);
  const stored = readFileSync(path, "utf8");
  writeFileSync(path, stored.replace(app.place, elsewhere.url));
  expect([await sync(), elsewhere.requests]).toMatchObject([[{ outcome: "failed" }], []]);

  writeFileSync(path, stored);
  expect(app.server.tokens.has(token)).toBe(true);
  await disconnect(studio, { connection: app.connection });
  expect(app.server.tokens.has(token)).toBe(false);
});

test("a refused token is sent once, and signing in again loses no link", async () => {
  const { studio, app, sync, outcomes } = await inStep("lumiverse");
  app.server.tokens.clear();
  app.server.requests.length = 0;
  await sync();
  expect(await sync()).toMatchObject([{ outcome: "failed", notes: [expect.stringContaining("sign-in")] }]);
  expect(app.server.requests).toHaveLength(1);
  await connect(studio, { app: "lumiverse", place: app.place, ...app.signIn });
  expect(await outcomes()).toEqual(["same"]);
});

test("a Marinara with no alt descriptions gets the blocks that are on as text, and they stay blocks", async () => {
  const blocks = [
    { id: "coat", label: "Coat", text: "Wears a long coat.", enabled: true },
    { id: "gown", label: "Gown", text: "Wears a gown.", enabled: false },
  ];
  const persona = { body: { name: "Ash", content: "I row.", blocks } };
  const { app, ash, bodyOf, outcomes } = await inStep("marinara", { lacks: ["altDescriptions"] }, persona);
  const { key, description } = await app.only();
  expect([description.includes("long coat"), description.includes("gown")]).toEqual([true, false]);
  await app.edit(key, { description: description.replace("long", "red") });
  expect([await outcomes(), await outcomes()]).toEqual([["received"], ["same"]]);
  expect((await bodyOf(ash)).blocks).toMatchObject([{ text: "Wears a red coat." }, blocks[1]]);
});

test("a field that does not read back as it was written is reported", async () => {
  const { app, ash, set, sync } = await inStep("marinara");
  const row = app.server.rows.get((await app.only()).key);
  Object.defineProperty(row, "comment", { get: () => "", set() {}, enumerable: true });
  await set(ash, { "identity.tagline": "Ferrywoman" });
  expect(await sync()).toMatchObject([{ notes: ["Marinara did not keep “comment” as it was written."] }]);
});

test.each(["lumiverse", "marinara"])("with no change, %s is only listed", async (id) => {
  const { app, outcomes } = await inStep(id);
  app.server.requests.length = 0;
  expect(await outcomes()).toEqual(["same"]);
  expect(
    app.server.requests.filter((request) => !/^GET .*(personas|addons|list|books)$/.test(request)),
  ).toEqual([]);
});
