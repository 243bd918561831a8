import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** A Markdown section with the licence of the npm package in `folder`. */
export function packageLicence(folder: string): string {
  const {
    name,
    version,
    license = "see below",
  } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => `~~~text\n${readFileSync(join(folder, file), "utf8").trim()}\n~~~`);
  return [`## ${name} ${version} (${license})`, ...texts].join("\n\n");
}
