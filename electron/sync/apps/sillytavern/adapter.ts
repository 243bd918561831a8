/** SillyTavern, by its folder. */

import { readFile, realpath, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { omit, once } from "es-toolkit";
import { decodeText } from "../../../../codecs/carriers/bytes.ts";
import { compose } from "../../../../codecs/carriers/patch.ts";
import { Wire } from "../../../../codecs/carriers/wire.ts";
import { jsonFile } from "../../../../codecs/common/file-names.ts";
import { AVATARS_FOLDER, backupCodec } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { readSettings, withPersonaValues } from "../../../../codecs/platforms/sillytavern/merge-settings.ts";
import { bundleTarget } from "../../../../codecs/platforms/sillytavern/targets.ts";
import { readPersonaFile, rowOf } from "../../../../codecs/read/read.ts";
import type { Link } from "../../../../shared/persona/link.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { readWithinLimit } from "../../../files/disk-folder.ts";
import { ifMissing, mapFiles } from "../../../files/durable-files.ts";
import { withLock } from "../../../files/lock.ts";
import type { Adapter, Listed, Session } from "../../adapter.ts";
import { assertStopped, findUserFolders } from "./install.ts";
import { isPlainName } from "./install-copies.ts";
import { usersOf, usualPlaces } from "./usual-places.ts";
import { backupFolder, INSTALL_LOCK, type InstallChange, writeInstall } from "./write-install.ts";

const keyFor = ({ id }: Link): string => `studio-${id}.png`;

function sessionOn(folder: string): Session {
  const avatarPath = (key: string): string => join(folder, AVATARS_FOLDER, key);
  const readText = async (): Promise<string> => decodeText(await readFile(join(folder, SETTINGS_FILE)));
  const checkStopped = once(() => assertStopped(folder));
  const backup = backupFolder(folder);

  async function markOf(key: string): Promise<string | undefined> {
    const stats = await stat(avatarPath(key)).catch(ifMissing);
    return stats && `${stats.size}-${stats.mtimeMs}`;
  }

  async function listed(settings: Wire, key: string): Promise<Listed> {
    const part = (table: string): unknown => ({ [key]: settings.get("power_user", table, key).value ?? "" });
    const file = readPersonaFile(
      jsonFile("personas.json", {
        personas: part("personas"),
        persona_descriptions: part("persona_descriptions"),
      }),
    );
    return { key, file, row: rowOf(file, key), pictureMark: await markOf(key) };
  }

  /** The settings are read and written under one lock, so a send at the same time is not lost. */
  async function change(key: string, make: (text: string) => Partial<InstallChange>): Promise<Listed> {
    await checkStopped();
    return withLock(join(folder, INSTALL_LOCK), async () => {
      const settings = await readText();
      const whole = { settings, avatars: new Map(), lorebooks: new Map(), ...make(settings) };
      await writeInstall(folder, whole, backup);
      return listed(readSettings(whole.settings), key);
    });
  }

  return {
    async list() {
      const settings = readSettings(await readText());
      const keys = settings
        .get("power_user", "personas")
        .entries()
        .map(([key]) => key);
      return mapFiles(keys.filter(isPlainName), (key) => listed(settings, key));
    },
    async read(key) {
      const settings = readSettings(await readText());
      return settings.get("power_user", "personas", key).exists ? listed(settings, key) : undefined;
    },
    picture: async ({ key, pictureMark }) => (pictureMark ? readWithinLimit(avatarPath(key)) : undefined),
    create: ({ draft }, link) =>
      change(keyFor(link), (text) => {
        const descriptor = backupCodec.values({ body: { name: "", content: "" } }, new Wire(undefined));
        return { settings: withPersonaValues(text, keyFor(link), draft.body.name, descriptor) };
      }),
    isMadeFor: ({ key }, link) => key === keyFor(link),
    values: (draft, _filing, { row }) => ({
      name: draft.body.name,
      ...omit(backupCodec.values(draft, row.record), ["lorebook"]),
    }),
    write: ({ key, row }, { name, ...values }) =>
      change(key, (text) => {
        // An old backup may have left the description as bare text.
        const descriptor = row.record.isObject
          ? values
          : compose(backupCodec.values(row.draft, row.record), values);
        return { settings: withPersonaValues(text, key, name as string | undefined, descriptor) };
      }),
    writePicture: async ({ key }, { picture }) =>
      (await change(key, () => ({ avatars: new Map(picture && [[key, picture]]) }))).pictureMark,
  };
}

export const sillyTavernAdapter: Adapter = {
  id: "sillytavern",
  label: "SillyTavern",
  reachedBy: "folder",
  target: bundleTarget,
  usualPlaces,
  placesIn: usersOf,
  async connect(typed, { user }) {
    const users = await findUserFolders(typed);
    const [folder, ...others] = users.filter(
      (path) => !user || basename(path).toLowerCase() === user.trim().toLowerCase(),
    );
    if (folder && !others.length) {
      readSettings(decodeText(await readFile(join(folder, SETTINGS_FILE))));
      return { place: await realpath(folder) };
    }
    throw new StudioError(
      "ambiguous",
      `Say which user of this install to connect: ${users.map((path) => basename(path)).join(", ")}.`,
    );
  },
  open: ({ place }) => sessionOn(place),
};
