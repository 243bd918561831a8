import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{shared,codecs,electron,renderer,scripts,sillytavern-extension}/**/*.test.{ts,tsx}"],
    // By default one core is left free, which on two cores doubles the time.
    maxWorkers: "100%",
    // Generous, because tests run real programs and must pass on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
