import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newEntry } from "../../../shared/lorebook/entry.ts";
import { withLorebook } from "../../../shared/lorebook/lorebook-refs.ts";
import { saveFiles } from "../../files/save-files.ts";
import { importPaths } from "../../import/import.ts";
import { addOne, draft, scratchFolder } from "../../library/testing/scratch-library.ts";
import { exportLorebook } from "../../use-cases/lorebook-files.ts";
import { scene } from "./scene.ts";

const entry = (title, content, more = {}) =>
  newEntry({ id: title, title, keys: [title.toLowerCase()], content, ...more });

export const REEDS = {
  name: "Reeds",
  settings: {},
  entries: [
    entry("Ferry", "The ferry is red. It leaves at noon."),
    entry("Debt", "Owes the guild nine marks.", { position: "at-depth", depth: 2, role: "user" }),
    entry("Tides", "Spring tides cover the causeway.", {
      ...{
        secondaryKeys: ["moon"],
        logic: "none",
        probability: 60,
        sticky: 2,
        scanDepth: 6,
        caseSensitive: true,
      },
    }),
  ],
};
export const TOWER = {
  name: "Tower",
  settings: {},
  entries: [entry("Bell", "The bell is called Old Marrow.")],
};

export function fileOf(name, json) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, JSON.stringify(json));
  return path;
}

export const jsonAt = (path) => JSON.parse(readFileSync(path, "utf8"));

/** The scene, with short words for lorebooks too. */
export async function loreScene() {
  const base = await scene();
  const { library } = base;
  const { lorebooks } = library;
  return {
    ...base,
    lorebooks,
    bringLore: async (paths, ...choices) =>
      (await importPaths(library, [paths].flat(), { choices: () => choices })).files.flatMap(
        (file) => file.lorebooks,
      ),
    textsOf: async (id) => (await lorebooks.get(id)).entries.map(({ content }) => content),
    reword: (id, from, to) =>
      lorebooks.edit(id, (book) => ({
        ...book,
        entries: book.entries.map((each) => ({ ...each, content: each.content.replace(from, to) })),
      })),
    async exportLore(id, target) {
      const { file, losses, link } = await exportLorebook({ library }, { id, target });
      const { paths, pathOf } = await saveFiles(scratchFolder(), [file], "replace");
      await link(pathOf);
      return { path: paths[0], losses };
    },
    /** A new persona, and then its new lorebooks. */
    async personaWith(...books) {
      const ids = await Promise.all(books.map((book) => lorebooks.add(book)));
      const linked = books.reduce(
        (persona, { name }, index) => withLorebook(persona, { id: ids[index], name }),
        draft("Ash", "Tends bar."),
      );
      return [await addOne(library, linked), ...ids];
    },
  };
}
