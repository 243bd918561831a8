import { randomUUID } from "node:crypto";
import { PNG } from "pngjs";
import { newLorebook } from "../../shared/lorebook/lorebook.ts";
import { checkedPicture } from "../carriers/picture.ts";
import type { ExportContext } from "./outgoing.ts";

const ONE_PIXEL = PNG.sync.write(new PNG({ width: 1, height: 1 }));

/**
 * For an export that is only read back, never saved. Pictures and books are the slow part, and a token of
 * each shows just as well whether they travel. Given the real `portraitInfo`, it also shows what is scaled
 * or flattened, and given the real `lorebook`, what each entry loses.
 */
export function dryRun(
  now: Date,
  portraitInfo: ExportContext["portraitInfo"] = async () => checkedPicture(ONE_PIXEL),
  lorebook: ExportContext["lorebook"] = async (id) => ({ id, draft: newLorebook("Lorebook"), sources: [] }),
): ExportContext {
  return {
    now,
    newId: randomUUID,
    picture: async ({ body }, { isRequired }) => (isRequired || body.media?.portrait ? ONE_PIXEL : undefined),
    portraitInfo,
    lorebook,
  };
}
