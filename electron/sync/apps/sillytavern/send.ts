/** Adds or updates personas in a stopped SillyTavern install. Planning changes nothing. */

import type { Stats } from "node:fs";
import { chmod, copyFile, lchown, mkdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import type { NamedBytes } from "../../../../codecs/carriers/bytes.ts";
import { decodeText } from "../../../../codecs/carriers/bytes.ts";
import { AVATARS_FOLDER, WORLDS_FOLDER } from "../../../../codecs/platforms/sillytavern/backup.ts";
import { SETTINGS_FILE } from "../../../../codecs/platforms/sillytavern/data-folder.ts";
import {
  keyInInstall,
  mergeIntoSettings,
  type Placed,
  readSettings,
} from "../../../../codecs/platforms/sillytavern/merge-settings.ts";
import { bundleTarget, placeBooks } from "../../../../codecs/platforms/sillytavern/targets.ts";
import { dryRun } from "../../../../codecs/write/dry-run.ts";
import {
  type ExportOptions,
  isPictureChanged,
  outgoing,
  withOptions,
} from "../../../../codecs/write/outgoing.ts";
import { isUnreadable } from "../../../../codecs/write/portrait.ts";
import { writePersonas } from "../../../../codecs/write/write.ts";
import { type Loss, lossOf } from "../../../../shared/lenses/losses.ts";
import { isFilled } from "../../../../shared/persona/body-fields.ts";
import type { SendPlan } from "../../../../shared/reports/export-plan.ts";
import { StudioError } from "../../../../shared/studio-error.ts";
import { asExported, libraryContext, loadExportables } from "../../../export/export.ts";
import { offersAmong } from "../../../export/plan-export.ts";
import { ifMissing, writeDurably } from "../../../files/durable-files.ts";
import type { Imaging } from "../../../imaging/imaging.ts";
import type { Library } from "../../../library/library.ts";
import { assertStopped } from "./install.ts";

export interface Sending {
  plan: SendPlan;
  /** Returns the folder that holds what was replaced. */
  apply(): Promise<string>;
}

const readIfThere = (path: string): Promise<Buffer | undefined> => readFile(path).catch(ifMissing);

/**
 * A different book of the same name may be in use by other personas and characters, so it is never replaced.
 * One that the persona links there already is the same book, edited since: the link stays.
 */
async function placeInWorlds(
  folder: string,
  { name, bytes }: NamedBytes,
  linked: (string | undefined)[],
): Promise<{ name: string; isNew: boolean }> {
  for (let number = 1; ; number++) {
    const candidate = number > 1 ? `${name} (${number})` : name;
    const present = await readIfThere(join(folder, WORLDS_FOLDER, `${candidate}.json`));
    if (!present || present.equals(bytes) || linked.includes(candidate))
      return { name: candidate, isNew: !present };
  }
}

async function backUp(folder: string, paths: string[]): Promise<string> {
  const backup = join(folder, "backups", `persona-studio-${new Date().toISOString().replace(/[:.]/g, "-")}`);
  for (const path of paths) {
    if (!(await readIfThere(join(folder, path)))) continue;
    await mkdir(dirname(join(backup, path)), { recursive: true });
    await copyFile(join(folder, path), join(backup, path));
  }
  return backup;
}

/** Under `sudo`, what was written would belong to root, and SillyTavern's own account could no longer save. */
async function giveBack(folder: string, { uid, gid }: Stats, paths: string[]): Promise<void> {
  if (process.getuid?.() !== 0 || uid === 0) return;
  for (const path of paths) {
    for (let part = path; part !== "."; part = dirname(part))
      await lchown(join(folder, part), uid, gid).catch(ifMissing);
  }
}

export async function planSending(
  { library, imaging }: { library: Library; imaging: Imaging },
  ids: string[],
  folder: string,
  options: ExportOptions,
): Promise<Sending> {
  await assertStopped(folder);
  const settingsPath = join(folder, SETTINGS_FILE);
  const before = await readFile(settingsPath);
  const settings = readSettings(decodeText(before));
  const personas = await loadExportables(library, ids);
  const { losses: report, refused } = asExported(
    await writePersonas(bundleTarget.id, personas, options, dryRun(new Date())),
  );
  const context = libraryContext(library, imaging);

  const placed: Placed[] = [];
  const damage: Loss[] = [];
  const avatars = new Map<string, Uint8Array>();
  for (const persona of personas.filter(({ draft }) => isFilled(draft.body.name))) {
    const wanted = keyInInstall(persona, settings);
    // A duplicate shares its source with the persona that it was copied from, but is another persona.
    const isCopy =
      "copiedFrom" in (await library.get(persona.id)) || placed.some(({ key }) => key === wanted);
    const key = isCopy ? keyInInstall({ id: persona.id, draft: persona.draft }, settings) : wanted;
    const prepared = await outgoing(
      { ...persona, draft: withOptions(persona, bundleTarget, options) },
      bundleTarget,
      key,
      context,
    );
    const present = await readIfThere(join(folder, AVATARS_FOLDER, key));
    const unreadable = prepared.remarks.filter(isUnreadable);
    damage.push(
      ...unreadable.map(({ field, label, fate }) => lossOf(persona.draft.body.name, field, label, fate)),
    );
    const isUntouched =
      !persona.draft.body.media ||
      unreadable.some(({ field }) => field === "media.portrait") ||
      (key === persona.source?.key && !isPictureChanged(persona));
    if (prepared.picture && (!present || (!isUntouched && !present.equals(prepared.picture))))
      avatars.set(key, prepared.picture);
    placed.push({ key, persona: prepared });
  }

  const { files: books, links } = placeBooks(placed.map(({ persona }) => persona));
  const newBooks = new Map<string, Uint8Array>();
  for (const book of books) {
    const readers = placed.filter((_, index) => links[index] === book.name);
    const linked = readers.map(({ key }) =>
      settings.get("power_user", "persona_descriptions", key, "lorebook").text(),
    );
    const { name, isNew } = await placeInWorlds(folder, book, linked);
    if (isNew) newBooks.set(name, book.bytes);
    for (const reader of readers) reader.lorebook = name;
  }
  const merged = mergeIntoSettings(decodeText(before), placed);
  const changes = merged.changes.map((change) => ({ ...change, hasNewPortrait: avatars.has(change.key) }));

  const apply = async (): Promise<string> => {
    await assertStopped(folder);
    if (!before.equals(await readFile(settingsPath))) {
      throw new StudioError(
        "changed",
        "SillyTavern's settings have changed since this was shown. Look at the change again.",
      );
    }
    const replaced = [SETTINGS_FILE, ...[...avatars.keys()].map((key) => join(AVATARS_FOLDER, key))];
    const backup = await backUp(folder, replaced);
    for (const [name, bytes] of newBooks)
      await writeDurably(join(folder, WORLDS_FOLDER, `${name}.json`), bytes);
    for (const [key, png] of avatars) {
      await writeDurably(join(folder, AVATARS_FOLDER, key), png);
      // SillyTavern would go on showing the old picture from this cache.
      await rm(join(folder, "thumbnails", "persona", key), { force: true });
    }
    // The settings hold proxy passwords, so their owner may have closed them to others.
    const old = await stat(settingsPath);
    await writeDurably(settingsPath, merged.text);
    await chmod(settingsPath, old.mode);
    await giveBack(folder, old, [
      ...replaced,
      ...replaced.map((path) => relative(folder, join(backup, path))),
      ...[...newBooks.keys()].map((name) => join(WORLDS_FOLDER, `${name}.json`)),
    ]);
    return backup;
  };
  const offers = offersAmong(personas, bundleTarget);
  // A portrait that stays as it is in the install loses nothing.
  const repictured = new Set(changes.filter((change) => change.hasNewPortrait).map(({ name }) => name));
  const losses = report.filter(({ field, persona }) => !field.startsWith("media") || repictured.has(persona));
  return {
    plan: { folder, changes, books: [...newBooks.keys()], losses: [...damage, ...losses], refused, offers },
    apply,
  };
}
