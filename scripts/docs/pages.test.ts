import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { appRoot } from "../../electron/resources.ts";
import { GENERATED_PAGES } from "./pages.ts";

test("the generated pages are up to date; `npm run docs` rewrites them", async () => {
  for (const { path, render } of GENERATED_PAGES) expect(readFileSync(path, "utf8")).toBe(await render());
});

test("every link in the manual leads to a file", () => {
  const docs = readdirSync(join(appRoot, "docs")).filter((name) => name.endsWith(".md"));
  const targets = ["README.md", ...docs.map((name) => `docs/${name}`)].flatMap((name) =>
    [...readFileSync(join(appRoot, name), "utf8").matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(([, link]) =>
      join(appRoot, dirname(name), link),
    ),
  );
  expect(targets.length).toBeGreaterThan(docs.length);
  expect(targets.filter((path) => !existsSync(path))).toEqual([]);
});
