/** Which files of a folder are on its board, and in what order. Nothing is opened here. */
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { type BoardRole, type BoardSource, extensionOf, kindOf } from "../../shared/board/board.ts";
import { messageOf, StudioError } from "../../shared/studio-error.ts";
import { type Entry, entriesIn } from "../files/list-folder.ts";

export interface Listing {
  sources: BoardSource[];
  ignored: string[];
  subfolders: string[];
  /** Set when the appearance folder is there but cannot be used. */
  appearanceFault?: { source: BoardSource; reason: string };
}

const OTHER_MEDIA = "avif heic heif bmp tif tiff jxl jfif svg mkv avi m4v wmv".split(" ");

export async function listFolder(directory: string): Promise<Listing> {
  const top = await entriesOf(directory).catch((error) => {
    throw new StudioError("folder_unreadable", folderFault(directory, error));
  });
  const entry = appearanceEntry(top);
  const vibe = sortOut(
    directory,
    top.filter((each) => each !== entry),
    "vibe",
  );
  if (!entry) return vibe;

  const path = join(directory, entry.name);
  const source: BoardSource = {
    key: entry.name,
    name: entry.name,
    role: "appearance",
    kind: "image",
    source: path,
  };
  if (entry.isSymbolicLink()) {
    const reason = "This folder is a link, and links are not followed. Make it a real folder.";
    return { ...vibe, appearanceFault: { source, reason } };
  }
  try {
    const appearance = sortOut(path, await entriesOf(path), "appearance", `${entry.name}/`);
    return {
      sources: [...appearance.sources, ...vibe.sources],
      ignored: [...appearance.ignored, ...vibe.ignored],
      subfolders: [...appearance.subfolders, ...vibe.subfolders],
    };
  } catch (error) {
    return { ...vibe, appearanceFault: { source, reason: folderFault(path, error) } };
  }
}

/** Where a role's files go: made if need be, or in the spelling that the folder already has. */
export async function roleFolder(directory: string, role: BoardRole): Promise<string> {
  const { appearanceFault } = await listFolder(directory);
  if (role === "vibe") return directory;
  if (appearanceFault) throw new StudioError("folder_unreadable", appearanceFault.reason);
  const folder = join(directory, appearanceEntry(await entriesOf(directory))?.name ?? "appearance");
  await mkdir(folder, { recursive: true });
  return folder;
}

/** In code-unit order, which is the same in every locale. Dot files include macOS's `._` twins of each picture. */
async function entriesOf(directory: string): Promise<Entry[]> {
  const entries = await entriesIn(directory);
  return entries.filter(({ name }) => !name.startsWith(".")).sort((a, b) => (a.name < b.name ? -1 : 1));
}

function appearanceEntry(entries: Entry[]): Entry | undefined {
  return entries.findLast((entry) => entry.name.toLowerCase() === "appearance" && !entry.isFile());
}

function sortOut(directory: string, entries: Entry[], role: BoardRole, prefix = ""): Listing {
  const names = entries.filter((entry) => !entry.isDirectory()).map(({ name }) => name);
  return {
    sources: names.flatMap((name) => {
      const kind = kindOf(name);
      return kind ? { key: prefix + name, name, role, kind, source: join(directory, name) } : [];
    }),
    subfolders: entries.filter((entry) => entry.isDirectory()).map(({ name }) => prefix + name),
    ignored: names.filter((name) => OTHER_MEDIA.includes(extensionOf(name))).map((name) => prefix + name),
  };
}

function folderFault(directory: string, error: unknown): string {
  const { code } = error as NodeJS.ErrnoException;
  if (code === "ENOENT") return `The folder is missing: ${directory}`;
  if (code === "ENOTDIR") return `This is a file, not a folder: ${directory}`;
  return messageOf(error);
}
