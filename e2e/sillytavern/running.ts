/** A fresh SillyTavern that is running with our extension installed. */
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runCli } from "../support/cli.ts";
import { listen } from "../support/listener.ts";
import { Server } from "./server.ts";

export type Running = Awaited<ReturnType<typeof runningSillyTavern>>;

/** `home` is a library that is connected to it. */
export async function runningSillyTavern(config = {}) {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "real-tavern-")));
  const [proxy, home] = [await listen(), join(scratch, "library")];
  const server = await Server.create(join(scratch, "SillyTavern"), proxy.host, {
    extensions: { enabled: true },
    ...config,
  });
  async function studio(...args: string[]) {
    const { code, stdout, stderr } = await runCli(home, [...args, "--json"]);
    if (code !== 0) throw new Error(`${args.join(" ")}: ${stderr}`);
    return JSON.parse(stdout);
  }
  async function dispose() {
    await server.stop();
    proxy.close();
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
  try {
    await server.start();
    await studio("connect", "sillytavern", server.root);
    await studio("extension", "install", "sillytavern");
  } catch (error) {
    await dispose();
    throw error;
  }
  return { scratch, home, server, studio, dispose };
}
