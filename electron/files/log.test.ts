import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { attempt } from "es-toolkit";
import { afterEach, beforeEach, expect, test } from "vitest";
import { openLog } from "./log.ts";

let home = "";
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "log-"));
});
afterEach(() => rmSync(home, { recursive: true }));

test("records where an error happened, and none of the text that it quotes", () => {
  const log = openLog(home);
  log.error("Reading failed", attempt(() => JSON.parse("secret"))[0]);
  log.error("Saving failed", new Error("A secret diary\n    at the secret harbour:12:30"));
  const written = readFileSync(log.path, "utf8");
  expect(written).toContain("Reading failed: SyntaxError");
  expect(written).toContain("log.test.ts");
  expect(written).not.toContain("secret");
});

test("starts a new file after a megabyte", () => {
  const log = openLog(home);
  log.info("x".repeat(1024 * 1024));
  log.info("next");
  expect(statSync(log.path).size).toBeLessThan(100);
  expect(statSync(`${log.path}.old`).size).toBeGreaterThan(1024 * 1024);
});

test("does not throw where it cannot write", () => {
  writeFileSync(join(home, "logs"), "a file in the folder's place");
  expect(() => openLog(home).info("lost")).not.toThrow();
});
