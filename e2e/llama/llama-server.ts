import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { writeModel, writeProjector } from "./tiny-model.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** The real `llama-server` from PATH, on loopback, with the tiny model. */
export async function startLlama({
  template,
  context,
  sees,
}: {
  template: string;
  context: number;
  sees: boolean;
}) {
  const folder = mkdtempSync(join(tmpdir(), "studio-llama-"));
  writeModel(join(folder, "tiny.gguf"));
  writeProjector(join(folder, "eyes.gguf"));
  writeFileSync(join(folder, "chat.jinja"), template);
  const port = await freePort();
  const flags = `--model tiny.gguf --jinja --chat-template-file chat.jinja --ctx-size ${context} --parallel 1 --threads 1 --host 127.0.0.1 --port ${port}`;
  const server = spawn("llama-server", [...flags.split(" "), ...(sees ? ["--mmproj", "eyes.gguf"] : [])], {
    cwd: folder,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  server.stderr.on("data", (bytes) => {
    log += bytes;
  });
  const closed = once(server, "close").finally(() => rmSync(folder, { recursive: true }));

  const root = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${root}/health`).catch(() => undefined))?.ok) {
    if (await Promise.race([closed, setTimeout(50)]))
      throw new Error(`llama-server ended as it started:\n${log}`);
  }
  return {
    endpoint: { provider: "compatible" as const, model: "tiny.gguf", baseUrl: `${root}/v1` },
    /** Past the studio's own code. */
    post: (body: object) =>
      fetch(`${root}/v1/chat/completions`, {
        method: "POST",
        body: JSON.stringify({ ...body, stream: false, max_tokens: 1 }),
      }),
    async stop() {
      server.kill("SIGKILL");
      await closed;
    },
  };
}

export type Llama = Awaited<ReturnType<typeof startLlama>>;
