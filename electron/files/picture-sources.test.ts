import { once } from "node:events";
import { createServer } from "node:http";
import { Readable } from "node:stream";
import { afterAll, beforeAll, expect, it } from "vitest";
import { downloadPicture } from "./picture-sources.ts";

function* endless() {
  for (;;) yield Buffer.alloc(2 ** 20);
}

const server = createServer((request, response) => {
  if (request.url === "/moved") response.writeHead(302, { location: "/picture" }).end();
  else if (request.url === "/picture") response.end("pixels");
  else if (request.url === "/endless") Readable.from(endless()).pipe(response);
  else if (request.url === "/dropped") response.destroy();
  else response.writeHead(404).end();
});
const at = (path) => `http://127.0.0.1:${server.address().port}${path}`;

beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
afterAll(() => server.close().closeAllConnections());

it("follows a redirect, and minds no spaces around the address", async () => {
  expect(String(await downloadPicture(` ${at("/moved")}\n`))).toBe("pixels");
});

it("reads a picture that is inside its address", async () => {
  expect(String(await downloadPicture("data:image/png;base64,cGl4ZWxz"))).toBe("pixels");
});

it.each([
  ["/missing", /answered 404 Not Found/],
  ["/endless", /at most 50 MiB/],
  ["/dropped", /could not be reached/],
])("names the cause for %s", async (path, cause) => {
  await expect(downloadPicture(at(path))).rejects.toThrow(cause);
});

it.each(["avatars/wren.png", import.meta.url])(
  "refuses an address that is not on the web (%#)",
  async (address) => {
    await expect(downloadPicture(address)).rejects.toThrow(/Only a web address/);
  },
);
