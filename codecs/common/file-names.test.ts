import { expect, test } from "vitest";
import { safeStem, uniqueNames } from "./file-names.ts";

test.each([
  ["../../etc/passwd", "etc passwd"],
  ["C:\\Windows\\x", "C Windows x"],
  ["CON", "CON_"],
  ["--force", "force"],
  ["...", "persona"],
  ["Zoë 🦦 夜", "Zoë 🦦 夜"],
  ["a\0b\nc. ", "a b c"],
])("%j is saved as %j", (name, stem) => {
  expect(safeStem(name)).toBe(stem);
});

test("a long name leaves room for its extension", () => {
  expect(Buffer.byteLength(`${safeStem("🦦".repeat(500))} (1000).rcpersona.json`)).toBeLessThanOrEqual(255);
});

test("names that Windows or macOS would take for one are numbered", () => {
  const unique = uniqueNames();
  expect(["Zoë", "ZOË", "Zoe\u0308", "Zoë (2)"].map((name) => unique(name).normalize())).toEqual([
    "Zoë",
    "ZOË (2)",
    "Zoë (3)",
    "Zoë (2) (2)",
  ]);
});
