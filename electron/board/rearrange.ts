import { difference, uniq } from "es-toolkit";
import { BOARD_LIMITS, type BoardSource } from "../../shared/board/board.ts";
import {
  arrange,
  type BoardChoices,
  withLeftOut,
  withPosition,
  withShift,
  withSlots,
  withWanted,
} from "../../shared/board/choices.ts";
import type { BoardChange, Rearranged, SlotChanges } from "../../shared/ipc/board.ts";
import { StudioError } from "../../shared/studio-error.ts";
import type { Library } from "../library/library.ts";
import { listFolder } from "./folder.ts";
import { binOf, isInLibrary, moveInto, removedFrom } from "./removed.ts";

export function slottedKeys(sources: BoardSource[], choices: BoardChoices): string[] {
  return arrange(sources, choices).slotted.map(({ key }) => key);
}

export function slotChanges(before: string[], after: string[], named: string[]): SlotChanges {
  return {
    pushedOff: difference(before, [...after, ...named]),
    movedUp: difference(after, [...before, ...named]),
  };
}

/** Stores what `choose` makes of the persona's choices. */
export async function rechoose(
  library: Library,
  id: string,
  choose: (now: BoardChoices) => BoardChoices,
): Promise<Pick<Rearranged, "before" | "after">> {
  let step = { before: {}, after: {} };
  await library.organise([id], {
    boardChoices(before) {
      step = { before, after: choose(before) };
      return step.after;
    },
  });
  return step;
}

export async function rearrange(
  library: Library,
  id: string,
  directory: string,
  change: BoardChange,
): Promise<Rearranged> {
  const { sources } = await listFolder(directory);
  const among = change.action === "restore" ? await removedFrom(directory) : sources;
  const named = uniq(change.action === "reset" ? [] : change.files.map((typed) => findFile(among, typed)));
  const keys = named.map(({ key }) => key);

  if (change.action !== "remove" && change.action !== "restore") {
    const { before, after } = await rechoose(library, id, (now) => chosen(sources, now, keys, change));
    const changes = slotChanges(slottedKeys(sources, before), slottedKeys(sources, after), keys);
    return { files: keys, before, after, ...changes };
  }

  if (!isInLibrary(library.home, directory)) {
    throw new StudioError(
      "unsupported",
      "The studio removes nothing from a folder of your own. Leave the file out, or delete it yourself.",
    );
  }
  library.gate.assertWritable();
  // The choices stay, so a file that comes back has its role and its place again.
  const { boardChoices: choices = {} } = await library.get(id);
  const files: string[] = [];
  await library.gate.exclusively(async () => {
    for (const file of named)
      files.push(await moveInto(among === sources ? binOf(directory) : directory, file));
  });
  const now = slottedKeys((await listFolder(directory)).sources, choices);
  const changes = slotChanges(slottedKeys(sources, choices), now, among === sources ? keys : files);
  return { files, before: choices, after: choices, ...changes };
}

function chosen(
  sources: BoardSource[],
  now: BoardChoices,
  keys: string[],
  change: BoardChange,
): BoardChoices {
  if (change.action === "reset") return { ...now, leftOut: [], roles: {}, order: [] };
  if (change.action === "leave-out") return withLeftOut(now, keys);
  if (change.action === "earlier" || change.action === "later")
    return withShift(sources, now, keys[0] ?? "", change.action === "later" ? 1 : -1);
  if (keys.length > BOARD_LIMITS.slots)
    throw new StudioError("invalid-input", `A board has eight slots, and that is ${keys.length} files.`);
  if (change.action !== "use") {
    return {
      ...now,
      order: keys,
      leftOut: difference(
        sources.map(({ key }) => key),
        keys,
      ),
    };
  }
  const used = withSlots(sources, withWanted(sources, now, keys, change.role), keys);
  return change.position ? withPosition(sources, used, keys, change.position) : used;
}

function findFile(sources: BoardSource[], typed: string): BoardSource {
  const found =
    sources.find(({ key }) => key === typed) ??
    sources.find(({ key, name }) => key === typed.replaceAll("\\", "/") || name === typed);
  if (!found) throw new StudioError("not-found", `The board has no such file: ${typed}`);
  return found;
}
