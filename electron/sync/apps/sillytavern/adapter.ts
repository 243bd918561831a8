/** SillyTavern, by its folder. */
import { realpath } from "node:fs/promises";
import { basename } from "node:path";
import { bundleTarget } from "../../../../codecs/platforms/sillytavern/targets.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import type { Adapter } from "../../adapter.ts";
import { extension } from "./extension.ts";
import { findUserFolders } from "./install.ts";
import { sessionOn } from "./session.ts";
import { readSettingsFile } from "./settings-file.ts";
import { usersOf, usualPlaces } from "./usual-places.ts";

export const sillyTavernAdapter: Adapter = {
  id: "sillytavern",
  label: "SillyTavern",
  reachedBy: "folder",
  target: bundleTarget,
  companion: extension,
  usualPlaces,
  placesIn: usersOf,
  async connect(typed, { user }) {
    const users = await findUserFolders(typed);
    const [folder, ...others] = users.filter(
      (path) => !user || basename(path).toLowerCase() === user.trim().toLowerCase(),
    );
    if (folder && !others.length) {
      await readSettingsFile(folder);
      return { place: await realpath(folder) };
    }
    throw new StudioError(
      "ambiguous",
      `Say which user of this install to connect: ${users.map((path) => basename(path)).join(", ")}.`,
    );
  },
  open: ({ place }) => sessionOn(place),
};
