import { defineConfig } from "@playwright/test";
import { takeOwnDisplay, WORKERS } from "./e2e/support/displays.ts";

// Each worker loads this file before its first test.
takeOwnDisplay();

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/displays.ts",
  workers: WORKERS,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  // A shared runner can stall a journey. One that needed its retry is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  projects: [
    { name: "journeys", testMatch: /e2e[\\/][^\\/]+\.spec\.ts$/ },
    { name: "installed", testDir: "e2e/installed", timeout: 600_000, workers: 1 },
    { name: "wine", testDir: "e2e/wine", timeout: 300_000, workers: 1 },
    { name: "sillytavern", testDir: "e2e/sillytavern", timeout: 900_000, workers: 1 },
    { name: "screenshots", testMatch: /e2e[\\/]screenshots\.ts$/ },
    { name: "bench", testDir: "e2e/bench", testMatch: "*.bench.ts", timeout: 1_800_000, workers: 1 },
  ],
});
