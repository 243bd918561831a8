import { withLlamaServer } from "./runtime/llama-server.ts";
import { run } from "./set-up.ts";

run(
  process.execPath,
  ["node_modules/vitest/vitest.mjs", "run", "--config", "e2e/llama/vitest.config.ts"],
  withLlamaServer(),
);
