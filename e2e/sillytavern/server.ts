/** The real SillyTavern, from npm, on loopback. */
import { type ChildProcess, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { merge } from "es-toolkit";
import { stringify } from "yaml";
import { toolCache } from "../../electron/cli/window/electron-runtime.ts";
import { freePort } from "../../electron/sync/apps/sillytavern/testing/sample-install.ts";

const VERSION = "1.19.0";
const cache = join(toolCache, `sillytavern-${VERSION}`);

function installedScript(): string {
  // npm writes this file last, so an interrupted install is made again.
  if (!existsSync(join(cache, "node_modules", ".package-lock.json"))) {
    mkdirSync(cache, { recursive: true });
    // SillyTavern loads its image codecs only from its own folder, so its packages must not be hoisted.
    const flags = "--prefix . --install-strategy=shallow --ignore-scripts --no-audit --no-fund";
    execSync(`npm install ${flags} sillytavern@${VERSION}`, { cwd: cache, stdio: "inherit" });
  }
  return join(cache, "node_modules", "sillytavern", "server.js");
}

export class Server {
  readonly root: string;
  readonly user: string;
  url = "";
  #process?: ChildProcess;
  #exited: Promise<unknown> = Promise.resolve();

  /** `root` becomes a fresh install's folder. Whatever the server tries to fetch goes to `proxyHost`. */
  static async create(root: string, proxyHost: string, overrides = {}): Promise<Server> {
    const builtPages = join(cache, "webpack");
    for (const folder of [builtPages, join(root, "data")]) mkdirSync(folder, { recursive: true });
    // Building its pages is most of a first start.
    symlinkSync(builtPages, join(root, "data", "_webpack"), "junction");
    const config = {
      port: await freePort(),
      listen: false,
      browserLaunch: { enabled: false },
      whitelistDockerHosts: false,
      enableDownloadableTokenizers: false,
      enableServerPluginsAutoUpdate: false,
      extensions: { enabled: false, autoUpdate: false, models: { autoDownload: false } },
      requestProxy: { enabled: true, url: `http://${proxyHost}`, bypass: [] },
    };
    writeFileSync(join(root, "config.yaml"), stringify(merge(config, overrides)));
    return new Server(root);
  }

  private constructor(root: string) {
    this.root = root;
    this.user = join(root, "data", "default-user");
  }

  async start(...flags: string[]): Promise<void> {
    const paths = ["--configPath", join(this.root, "config.yaml"), "--dataRoot", join(this.root, "data")];
    const child = spawn(process.execPath, [installedScript(), ...paths, ...flags]);
    this.#process = child;
    this.#exited = once(child, "exit");
    let output = "";
    this.url = await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (text) => {
          output += text;
          const host = /is listening on.*?(127\.0\.0\.1:\d+)/.exec(output)?.[1];
          if (host) resolve(`http://${host}`);
        });
      }
      child.on("exit", () => reject(new Error(`SillyTavern did not start:\n${output}`)));
    });
  }

  async stop(): Promise<void> {
    this.#process?.kill();
    await this.#exited;
  }
}
