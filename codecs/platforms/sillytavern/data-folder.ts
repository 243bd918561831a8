import { jsonSlicer } from "../../carriers/json-splice.ts";
import type { Account } from "../../codec.ts";
import { type Folder, fileAt, folderAt } from "../../common/folder.ts";
import { AVATARS_FOLDER } from "./backup.ts";

export const SETTINGS_FILE = "settings.json";
const PERSONA_KEYS = ["personas", "persona_descriptions", "default_persona"];

async function isUserFolder(folder: Folder | undefined): Promise<boolean> {
  if (!folder || !(await fileAt(folder, SETTINGS_FILE))) return false;
  const signs = [AVATARS_FOLDER, "worlds", "chats", "characters"].map((name) => folderAt(folder, name));
  return (await Promise.all(signs)).some(Boolean);
}

async function userFoldersIn(folder: Folder, ...path: string[]): Promise<string[][]> {
  const users: string[][] = [];
  for (const [name, child] of (await (await folderAt(folder, ...path))?.list())?.folders ?? []) {
    if (await isUserFolder(child)) users.push([...path, name]);
  }
  return users;
}

/** The user folders within a user folder, a data root or an install, as paths. */
export async function userFolders(folder: Folder): Promise<string[][]> {
  if (await isUserFolder(folder)) return [[]];
  if ((await folderAt(folder, "_storage")) || (await folderAt(folder, "default-user")))
    return userFoldersIn(folder);
  const users = await userFoldersIn(folder, "data");
  // Before 1.12 the one user's files sat in public/.
  return !users.length && (await isUserFolder(await folderAt(folder, "public"))) ? [["public"]] : users;
}

export const dataFolder: Account = {
  id: "sillytavern-folder",
  label: "SillyTavern install, data folder or full backup",
  isInstall: true,
  entryPoints: async (folder) => (await userFolders(folder)).map((path) => [...path, SETTINGS_FILE]),
  // The settings also hold proxy passwords, so the three persona values become a backup of their own.
  extract: async ({ root, text }) => {
    const settings = root.get("power_user");
    if (!settings.isObject) return undefined;
    const slice = jsonSlicer(text);
    const members = PERSONA_KEYS.map((key) => {
      const value = slice(settings.get(key).path) ?? (key === "default_persona" ? "null" : "{}");
      return `        "${key}": ${value}`;
    });
    return [{ file: { name: "personas.json", bytes: Buffer.from(`{\n${members.join(",\n")}\n}`) } }];
  },
};
