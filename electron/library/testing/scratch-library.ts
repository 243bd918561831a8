import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { onTestFinished } from "vitest";
import { Library } from "../library.ts";
import { revisionOf } from "../records.ts";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "persona-library-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function scratchLibrary(home = scratchFolder()) {
  const library = await Library.open(home);
  onTestFinished(() => library.close());
  return library;
}

export const draft = (name: string, content = "") => ({ body: { name, content } });

export async function addOne(library: Library, persona: Parameters<Library["add"]>[0][0]) {
  return (await library.add([persona]))[0] as string;
}

/** Saves new text on top of whatever is stored. */
export async function rewrite(library: Library, id: string, content: string) {
  const stored = await library.get(id);
  return library.save(id, { body: { ...stored.body, content } }, revisionOf(stored));
}

export function filesUnder(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)));
}

/** Blind to letter case, as the search index holds text in lower case. */
export function filesHolding(folder: string, text: string) {
  return filesUnder(folder).filter((file) =>
    readFileSync(join(folder, file), "utf8").toLowerCase().includes(text.toLowerCase()),
  );
}
