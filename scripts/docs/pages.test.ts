import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { appRoot } from "../../electron/resources.ts";
import { FORMATS_PATH, formatsPage } from "./formats-page.ts";

test("the generated page is up to date; `npm run docs` rewrites it", async () => {
  expect(readFileSync(FORMATS_PATH, "utf8")).toBe(await formatsPage());
});

const headingsOf = (path) =>
  [...readFileSync(path, "utf8").matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test("every link in the manual leads to a file, and to its heading there", () => {
  const docs = readdirSync(join(appRoot, "docs")).filter((name) => name.endsWith(".md"));
  const pages = ["README.md", ...docs.map((name) => `docs/${name}`)].map((name) => join(appRoot, name));
  const links = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(
      ([, file, heading]) => ({
        page,
        path: file ? join(dirname(page), file) : page,
        heading,
      }),
    ),
  );
  expect(links.filter(({ heading }) => heading)).not.toEqual([]);
  const isBroken = ({ path, heading }) =>
    !existsSync(path) || (heading && !headingsOf(path).includes(heading));
  expect(links.filter(isBroken)).toEqual([]);
});
