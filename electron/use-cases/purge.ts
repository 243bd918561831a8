import { descriptionOwners } from "../library/model-work.ts";
import { purge } from "../library/purge/purge.ts";
import { materialIn } from "./board-status.ts";
import type { Studio } from "./use-case.ts";

/** A description from the first release has no owner until it is read. Only the board's pictures can tell whose it is. */
async function claimUnowned(studio: Studio, ids: string[]): Promise<void> {
  if ((await descriptionOwners(studio.home)).every(({ owners }) => owners.length)) return;
  for (const id of ids) {
    const found = await studio.library.records.find(id).catch(() => undefined);
    await materialIn(studio, found?.record);
  }
}

export async function deleteForGood(studio: Studio, ids: string[]): Promise<string[]> {
  await claimUnowned(studio, ids);
  return purge(studio.library, ids);
}
