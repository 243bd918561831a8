import { constants } from "node:fs";
import { access, lstat, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { NamedBytes } from "../../codecs/carriers/bytes.ts";
import { stemOf } from "../../codecs/common/file-names.ts";
import { StudioError } from "../../shared/studio-error.ts";
import { ifMissing, MAX_NAME_BYTES, mapFiles, withinBytes, writeDurably } from "./durable-files.ts";
import { sweepLeftovers } from "./leftovers.ts";

/** What to do when the folder has a file of that name. */
export type OnClash = "refuse" | "replace" | "number";

const exists = async (path: string): Promise<boolean> => (await lstat(path).catch(ifMissing)) !== undefined;

/** `Wren.png`, `Wren 2.png` and so on. A long name gives way to its number. */
export function numberedName(name: string, number: number): string {
  if (number === 1) return name;
  const stem = stemOf(name);
  const ending = ` ${number}${name.slice(stem.length)}`;
  return withinBytes(stem, Math.max(0, MAX_NAME_BYTES - Buffer.byteLength(ending))) + ending;
}

/** The first number that frees every name, so that a file and the picture beside it stay a pair. */
async function numbered(folder: string, files: NamedBytes[]): Promise<NamedBytes[]> {
  for (let number = 1; ; number++) {
    const renamed = files.map(({ name, bytes }) => ({ name: numberedName(name, number), bytes }));
    if (!(await mapFiles(renamed, ({ name }) => exists(join(folder, name)))).includes(true)) return renamed;
  }
}

const alreadyThere = (path: string): StudioError =>
  new StudioError("exists", `${path} already exists. Add --force to replace it.`);

/** Fails where `saveFiles` would, for work that is costly to do in vain. It makes nothing. */
export async function assertSavable(path: string, onClash: Exclude<OnClash, "number">): Promise<void> {
  if (Buffer.byteLength(basename(path)) > MAX_NAME_BYTES)
    throw new StudioError("invalid-input", `The name of ${path} is too long.`);
  if ((await stat(path).catch(ifMissing))?.isDirectory())
    throw new StudioError("invalid-input", `${path} is a folder. Name a file.`);
  if (onClash === "refuse" && (await exists(path))) throw alreadyThere(path);
  let folder = dirname(path);
  while (!(await exists(folder)) && folder !== dirname(folder)) folder = dirname(folder);
  if (!(await stat(folder)).isDirectory())
    throw new StudioError("invalid-input", `${folder} is not a folder.`);
  await access(folder, constants.W_OK);
}

export interface SavedFiles {
  paths: string[];
  /** Where each file went, by the name that it was given. */
  pathOf: Map<string, string>;
  failures: unknown[];
}

/** A file that cannot be written stops none of the others. */
export async function saveFiles(folder: string, files: NamedBytes[], onClash: OnClash): Promise<SavedFiles> {
  await sweepLeftovers(folder, { isOurs: (start) => files.some(({ name }) => name.startsWith(start)) });
  const failures: unknown[] = [];
  const paths = await mapFiles(
    onClash === "number" ? await numbered(folder, files) : files,
    async ({ name, bytes }) => {
      const path = join(folder, name);
      try {
        if (onClash === "refuse" && (await exists(path))) throw alreadyThere(path);
        await writeDurably(path, bytes);
        return [path];
      } catch (error) {
        failures.push(error);
        return [];
      }
    },
  );
  const pathOf = new Map(
    files.flatMap(({ name }, index) => paths[index]?.map((path) => [name, path] as const) ?? []),
  );
  return { paths: paths.flat(), pathOf, failures };
}
