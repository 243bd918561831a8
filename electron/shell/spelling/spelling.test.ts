import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { Spelling } from "./spelling.ts";

let home = "";
beforeEach(() => {
  home = mkdtempSync(join(tmpdir(), "spelling-"));
});
afterEach(() => rmSync(home, { recursive: true }));

test("takes British and American spellings, and leaves other scripts alone", async () => {
  const spelling = new Spelling(home, ["en-GB"]);
  const words = ["colour", "color", "Neighbours", "doesn’t", "مرحبا", "灯台", "café", "lighthuose"];
  expect(await spelling.misspelt(words)).toEqual(["lighthuose"]);
  expect(await spelling.suggestions("lighthouze")).toContain("lighthouse");
});

test("remembers a learnt word in any letter case", async () => {
  await new Spelling(home, ["en"]).learn("Sabeline");
  expect(await new Spelling(home, ["en"]).misspelt(["SABELINE", "Sabelyne"])).toEqual(["Sabelyne"]);
});

test.each(["c", "C.UTF-8", "posix"])("is on under the locale %s, which names no language", async (locale) => {
  expect(await new Spelling(home, [locale]).isEnabled()).toBe(true);
});

test("stays off on a system without English until it is switched on", async () => {
  const spelling = new Spelling(home, ["fr-FR"]);
  expect(await spelling.misspelt(["bonjour"])).toEqual([]);
  await spelling.setEnabled(true);
  expect(await spelling.misspelt(["bonjour"])).toEqual(["bonjour"]);
});
