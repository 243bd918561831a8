/** The contract for adapters, against the real SillyTavern with an open tab. */
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["electron/sync/*contract.test.ts"],
    testNamePattern: /^sillytavern |the other two/,
    globalSetup: "e2e/sillytavern/contract-set-up.ts",
    // The files share the tab.
    fileParallelism: false,
    // A busy machine's tab is slow, and not absent.
    env: { PERSONA_STUDIO_TAB_SECONDS: "60" },
    testTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
