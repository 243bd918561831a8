import { AT_ROOT, type Dialect, type LorebookTarget } from "../../common/lorebook-dialect.ts";
import { WORLD_INFO_BLANK, WORLD_INFO_COLUMNS } from "../../common/world-info.ts";

export const worldInfo: Dialect = {
  id: "world-info",
  label: "SillyTavern World Info",
  platform: "sillytavern",
  isFallback: true,
  // SillyTavern takes a list, or a card's keys, without complaint, and then never fires an entry.
  detect: (root, entry) => root.get("entries").isObject && !entry.has("keys", "keywords"),
  ...AT_ROOT,
  // The file's name is the lorebook's, and the settings are the app's own.
  book: { columns: {}, localKeys: ["name", "originalData"] },
  entry: {
    columns: WORLD_INFO_COLUMNS,
    blank: WORLD_INFO_BLANK,
    localKeys: ["addMemo"],
    idKey: "uid",
    placeKey: "displayIndex",
    identify: (uid) => ({ uid }),
  },
  hasSlashedKeys: true,
};

export const worldInfoTarget: LorebookTarget = {
  dialect: worldInfo,
  summary: "A World Info file.",
  steps: [
    "In SillyTavern, open World Info, press Import, and pick the saved file. Its file name becomes its name.",
    "Link it in Persona Management, with the persona's globe button.",
  ],
  extension: ".json",
  indent: 4,
  wrap: (book, entries) => ({ entries: { ...entries }, ...book }),
};
