/** Walks whatever was dropped, a file at a time. One bad file is one bad result, and stops nothing. */

import { partition, pick, uniq } from "es-toolkit";
import type { ErrorCode } from "../../shared/error-codes.ts";
import { UNREAD_TEXTS } from "../../shared/reports/import-report.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { PACKAGE_ENTRIES } from "../carriers/open.ts";
import { isNamedAsText } from "../carriers/open-text.ts";
import { stemOf } from "../common/file-names.ts";
import { type FileEntry, type Folder, fileAt, folderAt } from "../common/folder.ts";
import { LIMITS, overLimit } from "../common/limits.ts";
import { ACCOUNTS, OWN_EXTENSIONS } from "../registry.ts";
import {
  asLorebook,
  asPortrait,
  type FoundLorebook,
  type FoundPersona,
  type FoundPortrait,
  foundPersona,
} from "./found.ts";
import { kindOfZip } from "./other-files.ts";
import { gatherOrGuess } from "./second-look.ts";

export interface Scanned {
  /** The names that lead to the file from what was dropped, through folders and zips. */
  trail: string[];
  /** How many of those names lead to the zip that holds it, if one does. */
  archiveDepth?: number;
  format?: { id: string; label: string; isInstall?: boolean };
  personas: FoundPersona[];
  /** A lorebook file of its own. */
  lorebook?: FoundLorebook;
  /** A plain picture that was chosen itself, rather than met in a folder. */
  picture?: FoundPortrait;
  warnings: string[];
  error?: { code: ErrorCode; message: string };
  /** Met in a folder, and nothing to do with personas. That is no failure. */
  isBystander?: boolean;
  /** A bystander that `readsTexts` would have taken. */
  isUnreadText?: boolean;
  /** How many files a bystander stands for, if not one. */
  count?: number;
}

type Place = Pick<Scanned, "trail" | "archiveDepth"> & {
  nestedArchives?: number;
  /** A plain folder's text files are taken for personas, as a zip's always are. */
  readsTexts?: boolean;
};

const PERSONA_EXTENSIONS = ["json", "png", "ya?ml", "zip", ...OWN_EXTENSIONS].join("|");
const NAMED_AS_PERSONA = new RegExp(`\\.(${PERSONA_EXTENSIONS})$`, "i");
const WORTH_OPENING = new RegExp(`(^[^.]+|\\.(${PERSONA_EXTENSIONS}|apng|jpe?g|webp|txt|md|markdown))$`, "i");
const NEVER_OPENED = /^(\..*|__MACOSX|node_modules|secrets(\.json)?)$/i;
const ABOUT_THE_FOLDER = /^(read ?_?me|licen[cs]e|copying|change ?log|credits)\b/i;
const BYSTANDER_CODES: ErrorCode[] = ["picture", "not-a-persona", "no-personas"];
/** Marinara's own limit for a package. */
const MOST_PACKAGE_ENTRIES = 8;

const into = (place: Place, ...names: string[]): Place => ({ ...place, trail: [...place.trail, ...names] });

export function failure({ trail, archiveDepth }: Place, error: unknown): Scanned {
  const code = error instanceof StudioError ? error.code : "unreadable";
  return { trail, archiveDepth, personas: [], warnings: [], error: { code, message: messageOf(error) } };
}

/** Each once, as many personas may link one lorebook. */
function lorebookWarnings(personas: FoundPersona[]): string[] {
  const lorebooks = personas.flatMap(({ lorebooks }) => lorebooks);
  return uniq(
    lorebooks.flatMap(({ name, warnings }) => warnings.map((each) => `The lorebook “${name}”: ${each}`)),
  );
}

async function readOne(entry: FileEntry, folder: Folder, place: Place): Promise<Scanned> {
  const result: Scanned = {
    trail: place.trail,
    archiveDepth: place.archiveDepth,
    personas: [],
    warnings: [],
  };
  const bytes = await entry.read();
  const file = { name: entry.name, bytes };
  try {
    const { format, personas, warnings } = await gatherOrGuess(file, folder);
    if (!personas.length)
      throw new StudioError(
        "no-personas",
        `This ${format.label} holds no personas. ${warnings.join(" ")}`.trim(),
      );
    const found = personas.map(({ source, row }) =>
      foundPersona(source, row, (warning) => warnings.push(warning)),
    );
    warnings.push(...lorebookWarnings(found));
    return { ...result, format: pick(format, ["id", "label", "isInstall"]), personas: found, warnings };
  } catch (error) {
    const failed = failure(place, error);
    if (failed.error?.code === "lorebook")
      return { ...failed, lorebook: asLorebook({ name: stemOf(entry.name), bytes }) };
    return failed.error?.code === "picture" ? { ...failed, picture: asPortrait(bytes) } : failed;
  }
}

async function isPackage(archive: Folder): Promise<boolean> {
  const { files, folders } = await archive.list();
  const [card = "", data = ""] = PACKAGE_ENTRIES;
  return files.has(card) || (files.has(data) && !folders.size && files.size <= MOST_PACKAGE_ENTRIES);
}

export async function* scanFile(entry: FileEntry, folder: Folder, place: Place): AsyncGenerator<Scanned> {
  try {
    const archive = await entry.openArchive?.();
    try {
      if (!archive || (await isPackage(archive))) return yield await readOne(entry, folder, place);
      const kind = await kindOfZip(archive);
      if (kind) throw new StudioError("not-a-persona", kind);
      const nestedArchives = (place.nestedArchives ?? 0) + 1;
      if (nestedArchives > LIMITS.archiveDepth)
        throw overLimit(`Zips are nested more than ${LIMITS.archiveDepth} deep.`);
      const archiveDepth = place.archiveDepth ?? place.trail.length;
      yield* scanFolder(archive, { ...place, archiveDepth, nestedArchives });
    } finally {
      archive?.close();
    }
  } catch (error) {
    yield failure(place, error);
  }
}

/** An account is read through its entry points alone, so its chats and keys are never opened. */
async function accountEntryPoints(folder: Folder): Promise<string[][]> {
  for (const account of ACCOUNTS) {
    const paths = await account.entryPoints(folder);
    if (paths.length) return paths;
  }
  return [];
}

function asMetInFolder({ picture: _picture, ...result }: Scanned, name: string, place: Place): Scanned {
  // Only a file with a persona's extension counts as broken; a README is not a persona either.
  const takesGuess = (place.readsTexts || result.archiveDepth) && !ABOUT_THE_FOLDER.test(name);
  const isLikely =
    NAMED_AS_PERSONA.test(name) || (takesGuess && isNamedAsText(name) && result.error?.code !== "empty");
  const [first] = result.personas;
  if (first?.isGuess && !takesGuess) {
    const [isUnreadText, count] = [!ABOUT_THE_FOLDER.test(name), first.portrait ? 2 : 1];
    return { ...result, personas: [], warnings: [], isBystander: true, isUnreadText, count };
  }
  const isBystander = result.error && (!isLikely || BYSTANDER_CODES.includes(result.error.code));
  return isBystander ? { ...result, isBystander } : result;
}

async function* walk(folder: Folder, place: Place): AsyncGenerator<Scanned> {
  try {
    if (place.trail.length > LIMITS.folderDepth)
      throw overLimit(`Folders are nested more than ${LIMITS.folderDepth} deep.`);
    const entryPoints = await accountEntryPoints(folder);
    for (const path of entryPoints) {
      const [entry, parent] = [await fileAt(folder, ...path), await folderAt(folder, ...path.slice(0, -1))];
      if (!entry || !parent) throw new StudioError("incomplete", `It has no ${path.join("/")}.`);
      for await (const { error, ...result } of scanFile(entry, parent, into(place, ...path.slice(0, -1))))
        yield { ...result, error: error && { ...error, message: `${entry.name}: ${error.message}` } };
    }
    if (entryPoints.length) return;

    const { files, folders } = await folder.list();
    if (files.has("library.json") && (folders.has("personas") || folders.has("blobs"))) {
      throw new StudioError(
        "library",
        "This is a Persona Studio library or its backup. Use File > Restore from Backup.",
      );
    }
    const visible = [...files.values()].filter(({ name }) => !name.startsWith("."));
    const [wanted, others] = partition(
      visible,
      ({ name }) => WORTH_OPENING.test(name) && !NEVER_OPENED.test(name),
    );
    // Pictures come last, because the files before them may take some as portraits.
    for (const entry of partition(wanted, ({ name }) => !/\.(png|jpe?g|webp)$/i.test(name)).flat()) {
      if (entry.isTaken) continue;
      for await (const result of scanFile(entry, folder, into(place, entry.name)))
        yield asMetInFolder(result, entry.name, place);
    }
    const count = others.filter(({ isTaken }) => !isTaken).length;
    if (count) yield { trail: place.trail, personas: [], warnings: [], isBystander: true, count };
    for (const [name, child] of folders) if (!NEVER_OPENED.test(name)) yield* walk(child, into(place, name));
  } catch (error) {
    yield failure(place, error);
  }
}

export async function* scanFolder(folder: Folder, place: Place): AsyncGenerator<Scanned> {
  let [hasAny, hasTexts] = [false, false];
  for await (const result of walk(folder, place)) {
    hasAny ||= !result.isBystander;
    hasTexts ||= Boolean(result.isUnreadText);
    yield result;
  }
  if (hasAny || (!hasTexts && [...(await folder.list()).files.values()].some(({ isTaken }) => isTaken)))
    return;
  const unread = hasTexts ? ` ${UNREAD_TEXTS}` : "";
  yield failure(
    place,
    new StudioError(
      "no-personas",
      `There are no personas in this ${place.nestedArchives ? "zip" : "folder"}.${unread}`,
    ),
  );
}
