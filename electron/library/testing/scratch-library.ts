import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Library } from "../library.ts";
import { revisionOf } from "../records.ts";

export { filesHolding, filesUnder } from "./search-files.ts";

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
