/** The personas of an install, as the engine wants them. */
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { omit, uniq } from "es-toolkit";
import { jsonFile } from "../../../../codecs/common/file-names.ts";
import { AVATARS_FOLDER } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { readPersonaFile, rowOf } from "../../../../codecs/read/read.ts";
import type { MailIndex, Receipt, Values } from "../../../../sillytavern-extension/protocol/messages.ts";
import {
  DESCRIPTOR_KEYS,
  descriptorOf,
  isStandIn,
  receiptOf,
  type Settings,
  valuesOf,
} from "../../../../sillytavern-extension/protocol/personas.ts";
import { ifMissing } from "../../../files/durable-files.ts";
import type { Listed, Turn } from "../../adapter.ts";
import { withoutLorebooks } from "../listed.ts";
import { isPlainName, OWN_KEY_START } from "./install-copies.ts";
import { readDelivery } from "./mailbox.ts";

export interface Copy extends Listed {
  values: Values;
  receipt?: Receipt;
  /** The same persona with other values, as it is or was at this turn. */
  holding(values: Values, turn: string | undefined): Copy;
}

export interface Snapshot {
  folder: string;
  settings: Settings;
  index: MailIndex;
  isRunning(): Promise<boolean>;
}

export async function pictureMarkOf(folder: string, key: string): Promise<string | undefined> {
  const stats = await stat(join(folder, AVATARS_FOLDER, key)).catch(ifMissing);
  return stats && `${stats.size}-${stats.mtimeMs}`;
}

/** One that we made is there from the moment that it is posted, whatever a tab has saved. */
export function keysIn({ settings, index }: Snapshot): string[] {
  const made = Object.keys(index.personas).filter((key) => index.personas[key]?.isNew);
  return uniq([...Object.keys(settings.powerUser.personas), ...made]).filter(isPlainName);
}

function copyHolding(key: string, stored: Values, pictureMark: string | undefined): Copy["holding"] {
  return function holding(values, turn) {
    const gone = DESCRIPTOR_KEYS.filter((field) => !(field in values));
    const descriptor = { ...omit(stored, gone), ...omit(values, ["name"]) };
    const file = readPersonaFile(
      jsonFile("personas.json", {
        personas: { [key]: values.name },
        persona_descriptions: { [key]: descriptor },
      }),
    );
    return {
      key,
      file,
      row: withoutLorebooks(rowOf(file, key)),
      pictureMark,
      values,
      holding,
      turns: [{ id: turn }],
    };
  };
}

function turnsOf({ id, given, steps }: Receipt, holding: Copy["holding"]): Turn[] {
  const switches = steps.map(
    ({ id: own, before, after, ...choice }, place): Turn => ({
      id: own,
      choice,
      before: before && (() => holding(before, steps[place - 1]?.id ?? id)),
      after: after && (() => holding(after, own)),
    }),
  );
  return [{ id, after: () => holding(given, id) }, ...switches];
}

/**
 * A tab with our extension says when a reply is being generated. In any other, text that only the working copy has,
 * around the stored text, is taken for another extension's.
 */
async function withoutAdditions(
  { settings, index, isRunning }: Snapshot,
  key: string,
  values: Values,
): Promise<Values> {
  if (key !== settings.inUse || (settings.state.build && index.build)) return values;
  const [stored, working] = [
    String(descriptorOf(settings, key).description ?? ""),
    String(values.description ?? ""),
  ];
  const isAddedTo =
    working !== stored && working.includes(stored) && ("pme" in values || (await isRunning()));
  return isAddedTo ? { ...values, description: stored } : values;
}

export async function copyIn(snapshot: Snapshot, key: string): Promise<Copy | undefined> {
  const { folder, settings, index } = snapshot;
  const [posted, receipt] = [index.personas[key], receiptOf(settings, key)];
  const pictureMark = await pictureMarkOf(folder, key);
  // Deleting a persona deletes its picture. A stale tab that saves over one, or brings one back, does not touch that.
  if (index.pictures[key] && !pictureMark) return undefined;

  const first = posted && !receipt ? (await readDelivery(folder, key))?.first : undefined;
  const values = valuesOf(settings, key, posted?.isNew) ?? (posted?.isNew ? first : undefined);
  // One of our own making may really be blank, and gets its picture last.
  if (!values || (isStandIn(values) && !pictureMark && !key.startsWith(OWN_KEY_START))) return undefined;
  const holding = copyHolding(key, descriptorOf(settings, key), pictureMark);
  const turns = receipt
    ? turnsOf(receipt, holding)
    : first && [{ id: undefined, after: () => holding(first, undefined) }];
  return { ...holding(await withoutAdditions(snapshot, key, values), undefined), receipt, turns };
}
