/** One pass over one user's folder. */

import { watch } from "node:fs";
import { join } from "node:path";
import { noop, omit, once } from "es-toolkit";
import { compose } from "../../../../codecs/carriers/patch.ts";
import { Wire } from "../../../../codecs/carriers/wire.ts";
import {
  AVATARS_FOLDER,
  backupCodec,
  WORLDS_FOLDER,
} from "../../../../codecs/platforms/sillytavern/backup.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { isStockPicture } from "../../../../codecs/platforms/sillytavern/stock-picture.ts";
import type { Link } from "../../../../shared/persona/link.ts";
import { hasCode } from "../../../../shared/studio-error.ts";
import type { Values } from "../../../../sillytavern-extension/protocol/messages.ts";
import { canTake } from "../../../../sillytavern-extension/protocol/personas.ts";
import { readWithinLimit } from "../../../files/disk-folder.ts";
import { mapFiles } from "../../../files/durable-files.ts";
import type { Session } from "../../adapter.ts";
import { hasChoices, menuFor } from "./chat-menu.ts";
import { type Copy, copyIn, keysIn, pictureMarkOf, type Snapshot } from "./copies.ts";
import { Courier, printOf } from "./courier.ts";
import { hasExtension } from "./extension.ts";
import { OWN_KEY_START } from "./install-copies.ts";
import { lorebooksIn } from "./lorebooks.ts";
import { readDelivery, readIndex } from "./mailbox.ts";
import { readSettingsFile } from "./settings-file.ts";

const keyFor = ({ id }: Link): string => `${OWN_KEY_START}${id}.png`;

/** Ends with the signal, or when the folder can no longer be watched. SillyTavern saves by renaming, so no file is. */
function watchFolders(folder: string, onChange: () => void, stop: AbortSignal): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([stop, failed.signal]);
  const own = watch(folder, { signal }, (_event, name) => {
    if (!name || name === SETTINGS_FILE) onChange();
  });
  own.on("error", () => failed.abort());
  for (const name of [AVATARS_FOLDER, WORLDS_FOLDER]) {
    try {
      watch(join(folder, name), { signal }, onChange).on("error", noop);
    } catch {
      // A folder that is not there yet is left to the poll.
    }
  }
  return new Promise((resolve) => own.once("close", resolve));
}

export function sessionOn(folder: string): Session {
  const courier = new Courier(folder);
  const isMailed = once(() => hasExtension(folder));
  const indexAtStart = once(() => readIndex(folder));
  /** By key, what this pass has written or left waiting. */
  const wanted = new Map<string, Values>();

  async function snapshot(): Promise<Snapshot> {
    const [settings, index] = await Promise.all([readSettingsFile(folder), readIndex(folder)]);
    return { folder, settings, index, isRunning: () => courier.isRunning() };
  }

  const session: Session = {
    lorebooks: lorebooksIn(folder, (copy, values) => session.write(copy, values)),
    async list() {
      const now = await snapshot();
      return (await mapFiles(keysIn(now), (key) => copyIn(now, key))).filter((copy) => copy !== undefined);
    },
    read: async (key) => copyIn(await snapshot(), key),
    async picture({ key, pictureMark }) {
      const bytes = pictureMark ? await readWithinLimit(join(folder, AVATARS_FOLDER, key)) : undefined;
      return bytes && !isStockPicture(bytes) ? bytes : undefined;
    },
    async create({ draft }, link) {
      const blank = backupCodec.values({ body: { name: "", content: "" } }, new Wire(undefined));
      await courier.create(keyFor(link), compose({ name: draft.body.name }, blank));
      return (await copyIn(await snapshot(), keyFor(link))) as Copy;
    },
    isMadeFor: ({ key }, link) => key === keyFor(link),
    values: (draft, _filing, { row }) => ({
      name: draft.body.name,
      ...omit(backupCodec.values(draft, row.record), ["lorebook"]),
    }),
    async write(copy, patch) {
      const values = compose((copy as Copy).values, patch);
      wanted.set(copy.key, values);
      return courier.deliver(copy as Copy, values).catch((error: unknown) => {
        if (!hasCode(error, "waiting")) wanted.delete(copy.key);
        throw error;
      });
    },
    async writePicture({ key }, { picture }) {
      if (picture) await courier.writeFile("pictures", key, picture);
      return pictureMarkOf(folder, key);
    },
    /** Also tells the other tabs of an edit made in one, and takes back a waiting change that was undone. */
    async offer(listed, offer) {
      if (!isMailed()) return;
      const copy = listed as Copy;
      const { key, receipt } = copy;
      const values = wanted.get(key) ?? copy.values;
      const posted = (await (wanted.has(key) ? readIndex(folder) : indexAtStart())).personas[key];
      const isSwitchable = hasChoices(offer.persona, values);
      if (!posted && !isSwitchable && !receipt) return;
      const print = isSwitchable ? printOf(values, offer.persona, offer.variant) : printOf(values);
      if (posted?.print === print) {
        const untaken = posted.id === receipt?.id ? undefined : await readDelivery(folder, key);
        if (!untaken || canTake(untaken, copy.values, receipt)) return;
      }
      const menu = isSwitchable
        ? await menuFor(offer, values, ({ draft, filing }) => session.values(draft, filing, copy))
        : undefined;
      await courier.post({ key, known: copy, values, menu, print });
    },
    watch: async (onChange, signal) => watchFolders(folder, onChange, signal),
  };
  return session;
}
