/** An install's World Info files. A file's name is its lorebook's, and is how personas and characters link it. */
import { basename, join } from "node:path";
import { jsonFile, looseName, safeStem } from "../../../../codecs/common/file-names.ts";
import { WORLDS_FOLDER, worldPath } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { readWithinLimit } from "../../../files/disk-folder.ts";
import { namesIn } from "../../../files/durable-files.ts";
import type { ListedLorebook, LorebookShelf, Session } from "../../adapter.ts";
import { writeWorld } from "./write-world.ts";

const listed = (name: string): ListedLorebook => ({ key: worldPath(name), name });

export function lorebooksIn(folder: string, writePersona: Session["write"]): LorebookShelf {
  const list = async (): Promise<ListedLorebook[]> =>
    (await namesIn(join(folder, WORLDS_FOLDER)))
      .filter((name) => name.endsWith(".json"))
      .map((name) => listed(basename(name, ".json")));
  return {
    takesOne: true,
    list,
    attachedTo: ({ row }) => [row.record.get("lorebook").trimmed() ?? []].flat().map(worldPath),
    read: async ({ key }) => readWithinLimit(join(folder, key)),
    async create(wanted) {
      const taken = new Set((await list()).map(({ name }) => looseName(name)));
      let name = safeStem(wanted);
      for (let number = 2; taken.has(looseName(name)); number++) name = `${safeStem(wanted)} (${number})`;
      await writeWorld(folder, name, jsonFile(name, { entries: {} }, 4).bytes);
      return listed(name);
    },
    write: ({ name }, _before, after) => writeWorld(folder, name, after.file.bytes),
    async attach(copy, [key]) {
      await writePersona(copy, { lorebook: key ? basename(key, ".json") : "" });
    },
  };
}
