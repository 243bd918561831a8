import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{shared,codecs,electron,renderer,scripts,sillytavern-extension}/**/*.test.{ts,tsx}"],
    // Generous, because tests run real programs and must pass on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
