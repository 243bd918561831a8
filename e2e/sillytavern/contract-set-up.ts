/** Starts one SillyTavern and one tab for all of the contract's files, which find them through the environment. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runningSillyTavern } from "./running.ts";
import { Tab } from "./tab.ts";

export default async function setUp() {
  const { scratch, server, dispose } = await runningSillyTavern();
  const profile = join(scratch, "browser");
  const tab = await Tab.open(server.url, profile).catch((error) =>
    dispose().then(() => Promise.reject(error)),
  );
  const [port] = readFileSync(join(profile, "DevToolsActivePort"), "utf8").split("\n");
  process.env.SILLYTAVERN_FOLDER = server.user;
  process.env.SILLYTAVERN_BROWSER = `http://127.0.0.1:${port}`;
  return () => tab.close().finally(dispose);
}
