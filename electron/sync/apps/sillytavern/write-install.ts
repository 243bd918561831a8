/** Writes a planned change into an install, after a backup of what it replaces. */
import { existsSync, type Stats } from "node:fs";
import { chmod, copyFile, lchown, mkdir, rm, stat } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { AVATARS_FOLDER, WORLDS_FOLDER } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import { ifMissing, namesIn, writeDurably } from "../../../files/durable-files.ts";
import { sweepLeftovers } from "../../../files/leftovers.ts";

export interface InstallChange {
  /** Only for an install that is stopped. */
  settings?: string;
  /** By key. */
  avatars?: Map<string, Uint8Array>;
  /** By name. */
  lorebooks?: Map<string, Uint8Array>;
}

export const INSTALL_LOCK = "persona-studio.lock";

const SYNC_BACKUP = "persona-studio-sync";
const SYNC_BACKUPS_KEPT = 50;

const backupFolder = (folder: string, prefix = "persona-studio"): string =>
  join(folder, "backups", `${prefix}-${new Date().toISOString().replace(/[:.]/g, "-")}`);

/** Makes room for it. A sync by itself writes at every pause in typing, so its backups cannot all stay. */
export async function newSyncBackup(folder: string): Promise<string> {
  const names = (await namesIn(join(folder, "backups"))).filter((name) => name.startsWith(`${SYNC_BACKUP}-`));
  for (const name of names.sort().slice(0, 1 - SYNC_BACKUPS_KEPT))
    await rm(join(folder, "backups", name), { recursive: true, force: true, maxRetries: 3 });
  return backupFolder(folder, SYNC_BACKUP);
}

/** A sync writes in several steps, and its backup keeps each file as it was before the first. */
async function backUp(folder: string, backup: string, paths: string[]): Promise<void> {
  for (const path of paths.filter(
    (each) => existsSync(join(folder, each)) && !existsSync(join(backup, each)),
  )) {
    await mkdir(dirname(join(backup, path)), { recursive: true });
    await copyFile(join(folder, path), join(backup, path));
  }
}

/** Under `sudo`, what was written would belong to root, and SillyTavern's own account could no longer save. */
export async function giveBack(folder: string, { uid, gid }: Stats, paths: string[]): Promise<void> {
  if (process.getuid?.() !== 0 || uid === 0) return;
  for (const path of paths) {
    for (let part = path; part !== "."; part = dirname(part))
      await lchown(join(folder, part), uid, gid).catch(ifMissing);
  }
}

/** Returns the folder that holds what was replaced. */
export async function writeInstall(
  folder: string,
  { settings, avatars = new Map(), lorebooks = new Map() }: InstallChange,
  backup = backupFolder(folder),
): Promise<string> {
  for (const name of [".", AVATARS_FOLDER, WORLDS_FOLDER]) await sweepLeftovers(join(folder, name));
  const replaced = [
    ...(settings === undefined ? [] : [SETTINGS_FILE]),
    ...[...avatars.keys()].map((key) => join(AVATARS_FOLDER, key)),
    ...[...lorebooks.keys()].map((name) => join(WORLDS_FOLDER, `${name}.json`)),
  ];
  await backUp(folder, backup, replaced);
  for (const [name, bytes] of lorebooks)
    await writeDurably(join(folder, WORLDS_FOLDER, `${name}.json`), bytes);
  for (const [key, png] of avatars) {
    await writeDurably(join(folder, AVATARS_FOLDER, key), png);
    // SillyTavern would go on showing the old picture from this cache.
    await rm(join(folder, "thumbnails", "persona", key), { force: true });
  }
  // The settings hold proxy passwords, so their owner may have closed them to others.
  const path = join(folder, SETTINGS_FILE);
  const old = await stat(path);
  if (settings !== undefined) {
    await writeDurably(path, settings);
    await chmod(path, old.mode);
  }
  await giveBack(folder, old, [...replaced, ...replaced.map((each) => relative(folder, join(backup, each)))]);
  return backup;
}
