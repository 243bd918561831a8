import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, cpSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { addCommandLine } from "../../scripts/packaging/command-line.ts";
import { WINDOWS_TOOLS } from "../../scripts/runtime/windows-tools.ts";
import type { CliResult } from "../support/cli.ts";

export const RESOURCES = "C:\\Program Files\\Persona Studio\\resources";
const STEP_MS = 120_000;

/** A Windows of its own in a temporary folder, with the command line laid out as the installer does it. */
export class Wine {
  readonly #folder = mkdtempSync(join(tmpdir(), "studio-wine-"));
  readonly #env = {
    PATH: process.env.PATH,
    HOME: this.#folder,
    // Wine reads file names and arguments in the locale's encoding.
    LC_ALL: "C.UTF-8",
    WINEPREFIX: join(this.#folder, "prefix"),
    WINEDEBUG: "-all",
    // Switched off: the first two would offer to download Mono and Gecko. The last is a desktop that ffprobe
    // would start, and that would then hold ffprobe's output open for ever.
    WINEDLLOVERRIDES: "mscoree=;mshtml=;winemenubuilder.exe=;explorer.exe=",
  };

  install(): void {
    mkdirSync(this.#env.WINEPREFIX);
    // Kept up between commands, each of which would boot Windows again, but not for ever if we are killed.
    spawnSync("wineserver", ["-p30"], { env: this.#env, stdio: "ignore" });
    expect(this.run(["winecfg", "-v", "win10"])).toMatchObject({ code: 0 });
    const library = this.onDisk("C:\\windows\\system32\\bcryptprimitives.dll");
    const exports = join(import.meta.dirname, "bcryptprimitives.def");
    execFileSync("x86_64-w64-mingw32-ld", ["--shared", "--entry=0", "--output", library, exports]);
    addCommandLine(this.onDisk(RESOURCES), WINDOWS_TOOLS.node, "win32");
    const modules = this.onDisk(`${RESOURCES}\\app.asar.unpacked\\node_modules`);
    cpSync(WINDOWS_TOOLS.modules, modules, { recursive: true });
  }

  remove(): void {
    for (const flag of ["--kill", "--wait"]) spawnSync("wineserver", [flag], { env: this.#env });
    rmSync(this.#folder, { recursive: true, force: true });
  }

  /** Where a path on `C:` is for the test itself. */
  onDisk(path: string): string {
    return join(this.#env.WINEPREFIX, "drive_c", ...path.split("\\").slice(1));
  }

  run(command: string[], env: NodeJS.ProcessEnv = {}): CliResult {
    // Node under Wine cannot use a Unix pipe.
    const paths = ["stdin", "stdout", "stderr"].map((name) => join(this.#folder, name));
    const stdio = paths.map((path) => openSync(path, "w+"));
    const options = { cwd: this.#folder, env: { ...this.#env, ...env }, stdio, timeout: STEP_MS };
    const { status, error } = spawnSync("wine", command, options);
    for (const file of stdio) closeSync(file);
    if (error) throw error;
    const [, stdout, stderr] = paths.map((path) => readFileSync(path, "utf8"));
    return { code: status ?? -1, stdout, stderr };
  }
}

/** One person's folder, with a library in it. */
export class User {
  readonly #wine: Wine;
  readonly #folder: string;

  constructor(wine: Wine, name: string) {
    this.#wine = wine;
    this.#folder = `C:\\Users\\Zoë O'Neil さくら\\${name}`;
    mkdirSync(this.onDisk(), { recursive: true });
  }

  path(...names: string[]): string {
    return [this.#folder, ...names].join("\\");
  }

  onDisk(...names: string[]): string {
    return this.#wine.onDisk(this.path(...names));
  }

  cli(...args: string[]): CliResult {
    const program = [`${RESOURCES}\\node\\node.exe`, `${RESOURCES}\\app.asar.unpacked\\dist\\cli.js`];
    return this.#wine.run([...program, ...args], { PERSONA_STUDIO_HOME: this.path("My library") });
  }

  /** The output of a command that must succeed. */
  json(...args: string[]) {
    const { code, stdout, stderr } = this.cli(...args, "--json");
    expect(code, `${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
    return JSON.parse(stdout);
  }
}

export const test = base.extend<{ user: User }, { wine: Wine }>({
  wine: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const wine = new Wine();
      try {
        wine.install();
        await use(wine);
      } finally {
        wine.remove();
      }
    },
    { scope: "worker", timeout: 2 * STEP_MS },
  ],
  user: ({ wine }, use, { line }) => use(new User(wine, `Files (${line})`)),
});
