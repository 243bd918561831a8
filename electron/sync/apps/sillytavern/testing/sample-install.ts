import { once } from "node:events";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export function settingsIn(userFolder: string) {
  return JSON.parse(readFileSync(join(userFolder, "settings.json"), "utf8"));
}

/** A stopped install in `root`. It names a port of its own, so that no real SillyTavern is ever probed. */
export async function sampleInstall(root: string) {
  const data = join(import.meta.dirname, "../../../../../fixtures/samples/sillytavern/data");
  cpSync(data, join(root, "data"), { recursive: true });
  const setPort = (port: number | string) => writeFileSync(join(root, "config.yaml"), `port: ${port}\n`);
  setPort(await freePort());
  const user = join(root, "data", "default-user");
  return { root, user, setPort, settings: () => settingsIn(user) };
}
