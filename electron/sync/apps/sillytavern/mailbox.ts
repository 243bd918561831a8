/** The files that the extension polls. Whoever changes them holds the install's lock. */
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { isEqual, uniq, uniqWith } from "es-toolkit";
import { sha256 } from "../../../../codecs/carriers/bytes.ts";
import {
  type Delivery,
  delivery,
  INDEX_FILE,
  MAILBOX,
  type MailIndex,
  type Menu,
  mailIndex,
  type Receipt,
  type Values,
} from "../../../../sillytavern-extension/protocol/messages.ts";
import { writeDurably } from "../../../files/durable-files.ts";
import { readIfSound } from "../../../library/stored-json.ts";
import { giveBack } from "./write-install.ts";

/** How far behind a tab can be and still catch up, when it was edited or switched after its last delivery. */
const MOST_REMEMBERED = 8;

const fileFor = (key: string): string => `${sha256(key).slice(0, 24)}.json`;

async function put(folder: string, file: string, value: unknown): Promise<void> {
  await writeDurably(join(folder, MAILBOX, file), JSON.stringify(value));
  await giveBack(folder, await stat(folder), [join(MAILBOX, file)]);
}

export async function readIndex(folder: string): Promise<MailIndex> {
  const index = await readIfSound(join(folder, MAILBOX, INDEX_FILE), mailIndex.parse);
  return index ?? { personas: {}, pictures: {}, books: {} };
}

export async function changeIndex(folder: string, change: (index: MailIndex) => void): Promise<void> {
  const index = await readIndex(folder);
  change(index);
  await put(folder, INDEX_FILE, index);
}

export function readDelivery(folder: string, key: string): Promise<Delivery | undefined> {
  return readIfSound(join(folder, MAILBOX, fileFor(key)), delivery.parse);
}

export interface Parcel {
  key: string;
  /** The persona as the studio has seen it there. */
  known: { values: Values; receipt?: Receipt };
  values: Values;
  menu?: Menu;
  isNew?: boolean;
  print?: string;
}

export async function post(
  folder: string,
  { key, known, values, menu, isNew, print }: Parcel,
): Promise<Delivery> {
  const last = await readDelivery(folder, key);
  const replaces = [known.values, ...(last ? [last.values, ...last.replaces] : [])];
  const seen = [...(known.receipt?.steps.slice(-1) ?? []).map(({ id }) => id), ...(last?.seen ?? [])];
  const next: Delivery = {
    ...{ id: randomUUID(), postedAt: Date.now(), values, menu },
    isNew: last?.isNew ?? isNew ?? false,
    first: last?.first ?? known.values,
    replaces: uniqWith(replaces, isEqual).slice(0, MOST_REMEMBERED),
    seen: uniq(seen).slice(0, MOST_REMEMBERED),
  };
  await put(folder, fileFor(key), next);
  await changeIndex(folder, ({ personas }) => {
    personas[key] = { id: next.id, file: fileFor(key), isNew: next.isNew, print };
  });
  return next;
}
