/** Puts back the files of a backup that are not records. None that is sound is ever overwritten. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { lstat, mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { hasCode } from "../../../shared/studio-error.ts";
import { ifMissing, moveFile, writeDurably } from "../../files/durable-files.ts";
import { portableName } from "../../files/portable-names.ts";
import { numberedName } from "../../files/save-files.ts";
import { examine } from "./inspect.ts";
import { onDisk, type StoredFile } from "./stored-files.ts";

/** A damaged file in the way is renamed, not overwritten: it may hold newer words than the backup. */
export function setAside(path: string): Promise<void> {
  return moveFile(path, `${path}.${Date.now()}.damaged`);
}

/** For a version or a description. Says whether it was written. */
export async function restoreText(home: string, file: StoredFile): Promise<boolean> {
  const path = join(home, file.name);
  const failure = await examine(onDisk(home, [file.name])[0] as StoredFile).then(
    () => undefined,
    (error: unknown) => error,
  );
  if (!failure) return false;
  const isDamaged = hasCode(failure, "damaged");
  if (!isDamaged) ifMissing(failure);
  const bytes = await file.read();
  await examine({ ...file, read: async () => bytes });
  if (isDamaged) await setAside(path);
  await writeDurably(path, bytes);
  return true;
}

/** Tries the name as it is, and where this disk refuses it, the nearest that every disk takes. */
async function underLegalName<Result>(
  home: string,
  name: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  const [exact, portable] = [join(home, name), join(home, ...name.split("/").map(portableName))];
  // Windows would not refuse: it takes a colon for a hidden stream, and a backslash for a folder.
  if (process.platform === "win32") return use(portable);
  return use(exact).catch((error: unknown) => {
    if (exact === portable || !hasCode(error, "EINVAL", "ENAMETOOLONG", "EILSEQ", "ENOENT", "EPERM"))
      throw error;
    return use(portable);
  });
}

/** Returns where the folder is. */
export function restoreFolder(home: string, name: string): Promise<string> {
  return underLegalName(home, name, (path) => mkdir(path, { recursive: true }).then(() => path));
}

async function digestOf(
  chunks: AsyncIterable<Buffer>,
  limit: number,
): Promise<{ start: string; size: number }> {
  const hash = createHash("sha256");
  let size = 0;
  for await (const chunk of chunks) {
    hash.update(chunk.subarray(0, Math.max(0, limit - size)));
    size += chunk.length;
  }
  return { start: hash.digest("hex"), size };
}

async function whatIsAt(
  path: string,
  file: StoredFile,
): Promise<"nothing" | "same" | "its start" | "another"> {
  const stats = await lstat(path).catch(ifMissing);
  if (!stats) return "nothing";
  if (!stats.isFile()) return "another";
  const [here, backedUp] = [
    await digestOf(createReadStream(path), stats.size),
    await digestOf(file.chunks(), stats.size),
  ];
  if (here.start !== backedUp.start) return "another";
  return here.size === backedUp.size ? "same" : "its start";
}

/**
 * For a file that is carried byte for byte. Beside another of its name it gets a number, which also serves a disk
 * that ignores case. Returns its path, if it was written.
 */
export function restoreBytes(home: string, file: StoredFile): Promise<string | undefined> {
  return underLegalName(home, file.name, async (wanted) => {
    for (let number = 1; ; number++) {
      const path = join(dirname(wanted), numberedName(basename(wanted), number));
      const found = await whatIsAt(path, file);
      if (found === "same") return undefined;
      if (found !== "another") return writeDurably(path, file.chunks).then(() => path);
    }
  });
}
