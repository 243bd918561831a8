import { USUAL_LORE } from "../../../shared/lorebook/placed-lore.ts";
import type { Platform } from "../../codec.ts";
import { backupCodec } from "./backup.ts";
import { dataFolder } from "./data-folder.ts";
import { worldInfo, worldInfoTarget } from "./lorebook.ts";
import { sillyTavernPrompt } from "./prompt.ts";
import { isStockPicture } from "./stock-picture.ts";
import { backupTarget, bundleTarget } from "./targets.ts";

export const sillytavern: Platform = {
  id: "sillytavern",
  label: "SillyTavern",
  codecs: [backupCodec],
  accounts: [dataFolder],
  targets: [bundleTarget, backupTarget],
  lorebookDialects: [worldInfo],
  lorebookTarget: worldInfoTarget,
  loreRules: { ...USUAL_LORE, reversedSlot: "before-examples", dialogueStyle: "chat" },
  isStockPicture,
  prompt: sillyTavernPrompt,
};
