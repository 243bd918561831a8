import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Library } from "../electron/library/library.ts";
import { builtPath } from "../electron/resources.ts";
import { blobUrl, cacheUrl, thumbnailUrl } from "../shared/ipc/asset-urls.ts";
import { shareStudio } from "./support/editor.ts";
import { listen } from "./support/listener.ts";
import type { Studio } from "./support/studio.ts";
import { expect, sample, test } from "./support/test.ts";

let studio: Studio;
shareStudio((shared) => {
  studio = shared;
});

const statusOf = (url: string) => studio.inMain(async ({ net }, url) => (await net.fetch(url)).status, url);

test("the page is sandboxed and isolated, with the bridge as its only way out", async () => {
  const preferences = await studio.inMain(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
    webviewTag: false,
  });
  const seen = await studio.page.evaluate(() => [typeof require, typeof process, Object.keys(window.studio)]);
  expect(seen).toEqual(["undefined", "undefined", ["invoke", "on", "grant"]]);
  expect(await studio.page.evaluate(() => Notification.requestPermission())).toBe("denied");
});

test("markup that reached the page could not run", async () => {
  const violated = await studio.page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.violatedDirective));
        document.createElement("div").innerHTML = `<img src="/none.png" onerror="document.title = 'ran'">`;
      }),
  );
  expect(violated).toBe("script-src-attr");
  await expect(studio.page).not.toHaveTitle("ran");
});

test("the gate refuses unknown calls and invalid input", async () => {
  await expect(studio.invoke("constructor")).rejects.toThrow("no such call");
  await expect(studio.invoke("app.setTheme", { theme: "sepia" })).rejects.toThrow("not valid");
  await expect(studio.invoke("persona.load", { id: "../library" })).rejects.toThrow("not valid");
});

test("a path that the page makes up is not granted", async () => {
  const path = sample("expected.json");
  const outcome = await studio.page.evaluate(
    (path) => window.studio.grant([{ path, name: path }]).catch(() => "refused"),
    path,
  );
  expect(outcome).toBe("refused");
  const pasted = await studio.page.evaluate(() => window.studio.grant([new File(["x"], "../../up.txt")]));
  expect(pasted.value[0].name).not.toMatch(/[\\/]/);
});

test("the protocol serves library and cache pictures, and nothing else", async () => {
  const picture = readFileSync(sample("awkward/plain-picture.png"));
  const { blobs } = await Library.open(studio.home);
  const [pictureHash, textHash] = [await blobs.put(picture), await blobs.put(Buffer.from('{"private":1}'))];
  mkdirSync(join(studio.home, "cache"), { recursive: true });
  writeFileSync(join(studio.home, "cache", "a #1.png"), picture);
  writeFileSync(join(studio.home, "cache", "notes.json"), "{}");
  writeFileSync(join(studio.home, "outside.png"), picture);

  const crop = { x: 0, y: 0, width: 0.5, height: 0.5 };
  for (const url of [
    blobUrl(pictureHash),
    thumbnailUrl(pictureHash, { edge: 64, crop }),
    cacheUrl("a #1.png"),
  ]) {
    expect(await statusOf(url), url).toBe(200);
  }
  for (const url of [
    blobUrl(textHash),
    cacheUrl("notes.json"),
    thumbnailUrl(pictureHash, { edge: 100_000 }),
    "studio://app/cache/..%2Foutside.png",
    "studio://app/cache/..%5Coutside.png",
    "studio://app/cache/%2e%2e/outside.png",
    "studio://app/..%2Fmain.js",
    "studio://other/index.html",
  ]) {
    expect(await statusOf(url), url).toBe(404);
  }
});

test("another window's calls are refused", async () => {
  const outcome = await studio.inMain(async ({ BrowserWindow }, preload) => {
    const other = new BrowserWindow({ show: false, webPreferences: { preload } });
    await other.loadURL("about:blank");
    return other.webContents.executeJavaScript("studio.invoke('app.info')").finally(() => other.destroy());
  }, builtPath("preload.cjs"));
  expect(outcome).toMatchObject({ ok: false, code: "unknown-sender" });
});

// Last, because Playwright goes on waiting for a navigation that was stopped.
test("the page cannot reach a server, read a file, open a window or navigate", async () => {
  const server = await listen();
  const attempts = await studio.page.evaluate(
    async ([host, file]) => {
      const outcomeOf = (target) =>
        new Promise((resolve) => {
          target.onerror = () => resolve("blocked");
          target.onload = target.onopen = () => resolve("allowed");
        });
      return [
        await fetch(`http://${host}/`).catch(() => "blocked"),
        await outcomeOf(Object.assign(new Image(), { src: `http://${host}/a.png` })),
        await outcomeOf(Object.assign(new Image(), { src: `file://${file}` })),
        await outcomeOf(new WebSocket(`ws://${host}/`)),
        window.open(`http://${host}/`) ?? "blocked",
      ];
    },
    [server.host, sample("awkward/plain-picture.png")],
  );
  expect(attempts).toEqual(Array(5).fill("blocked"));

  const navigation = await studio.inMain(({ webContents }, host) => {
    const [page] = webContents.getAllWebContents();
    void page.executeJavaScript(`location.href = "http://${host}/"`);
    return new Promise((resolve) =>
      page.once("will-frame-navigate", (event) => resolve({ stopped: event.defaultPrevented })),
    );
  }, server.host);
  expect(navigation).toEqual({ stopped: true });
  expect(studio.app.windows()).toHaveLength(1);

  await fetch(`http://${server.host}/from-the-test`);
  expect(server.heard).toEqual(["GET /from-the-test HTTP/1.1"]);
  server.close();
});
