import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "e2e",
  // One window at a time: they share a display, and with it the focus and the clipboard.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  projects: [
    { name: "journeys", testMatch: /e2e[\\/][^\\/]+\.spec\.ts$/ },
    { name: "installed", testDir: "e2e/installed", timeout: 600_000 },
    { name: "sillytavern", testDir: "e2e/sillytavern", timeout: 900_000 },
    { name: "screenshots", testMatch: /e2e[\\/]screenshots\.ts$/ },
    { name: "bench", testDir: "e2e/bench", testMatch: "*.bench.ts", timeout: 1_800_000 },
  ],
});
