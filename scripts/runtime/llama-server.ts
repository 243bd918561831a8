import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { toolCache } from "../../electron/cli/window/electron-runtime.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { canUseConda } from "./conda-runtime.ts";

const BUILD = "9222";

/** An environment with `llama-server` on its PATH: the user's own, or else one from conda-forge. */
export function withLlamaServer(): NodeJS.ProcessEnv {
  if (spawnSync("llama-server", ["--version"]).status === 0) return process.env;
  const prefix = join(toolCache, `llama.cpp-${BUILD}`);
  const programs = join(prefix, "bin");
  if (!existsSync(join(programs, "llama-server"))) {
    if (!canUseConda()) {
      throw new StudioError(
        "missing-packages",
        "This test needs llama.cpp. Put its llama-server on PATH, or on Linux x64 install micromamba, which then fetches it.",
      );
    }
    console.error("Taking llama.cpp from conda-forge…");
    execFileSync("micromamba", [
      "create",
      "--yes",
      "--prefix",
      prefix,
      "-c",
      "conda-forge",
      `llama.cpp=${BUILD}=cpu*`,
    ]);
  }
  return { ...process.env, PATH: `${programs}${delimiter}${process.env.PATH}` };
}
