/** Where SillyTavern's own instructions, its launcher, Docker and npm put it. */
import { realpath } from "node:fs/promises";
import { basename, join } from "node:path";
import { compact, noop, uniqBy } from "es-toolkit";
import type { UsualPlace } from "../../../../shared/sync/connection.ts";
import { mapFiles, namesIn } from "../../../files/durable-files.ts";
import { findUserFolders } from "./install.ts";

const UNDER_HOME = [
  ...["", "Documents", "Desktop", "Downloads", "Applications", "Apps", "AI", "git", "src"],
  ...["Documents/GitHub", "OneDrive/Documents", "OneDrive/Desktop", "pinokio/api"],
];

function parentsFor(env: NodeJS.ProcessEnv): string[] {
  const home = process.platform === "win32" ? env.USERPROFILE : env.HOME;
  if (!home) return [];
  const ofSystem =
    process.platform === "win32"
      ? [env.APPDATA, env.LOCALAPPDATA, `${env.SystemDrive ?? "C:"}\\`, "D:\\"]
      : process.platform === "darwin"
        ? [join(home, "Library", "Application Support")]
        : [env.XDG_DATA_HOME ?? join(home, ".local", "share"), "/opt"];
  return compact([...UNDER_HOME.map((path) => join(home, path)), ...ofSystem]);
}

/** A download is named for its branch, as in `SillyTavern-release`. A folder that is closed to us has none. */
async function namedIn(parent: string): Promise<string[]> {
  const names = (await namesIn(parent).catch(noop)) ?? [];
  return names.filter((name) => /^silly-?tavern/i.test(name)).map((name) => join(parent, name));
}

export async function usersOf(root: string): Promise<Omit<UsualPlace, "app">[]> {
  const users = (await findUserFolders(root).catch(noop)) ?? [];
  return mapFiles(users, async (folder) => ({
    place: await realpath(folder),
    ...(users.length > 1 && { user: basename(folder) }),
  }));
}

export async function usualPlaces(env: NodeJS.ProcessEnv): Promise<Omit<UsualPlace, "app">[]> {
  const named = (await mapFiles(parentsFor(env), namedIn)).flat();
  // The launcher, and a zip that was unpacked into a folder of its name, hold the install one level down.
  const nested = (await mapFiles(named, namedIn)).flat();
  const roots = [...named, ...nested].flatMap((root) => [
    root,
    ...["docker", "Data", "app"].map((name) => join(root, name)),
  ]);
  return uniqBy((await mapFiles(roots, usersOf)).flat(), ({ place }) => place);
}
