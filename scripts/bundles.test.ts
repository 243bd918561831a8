import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtPath } from "../electron/resources.ts";

test("the page starts without the schema library, which only main needs by then", () => {
  const page = readFileSync(builtPath("renderer/index.html"), "utf8");
  const scripts = page
    .match(/assets\/[^"]+\.js/g)
    .map((name) => readFileSync(builtPath(`renderer/${name}`), "utf8"));
  expect(scripts.join()).toContain("Search personas");
  expect(scripts.filter((script) => script.includes("ZodError")).length).toBe(0);
});
