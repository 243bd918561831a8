import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["e2e/llama/*.test.ts"], testTimeout: 60_000, hookTimeout: 120_000 },
});
