import { constants } from "node:fs";
import { access } from "node:fs/promises";
import { join } from "node:path";
import { Readable } from "node:stream";
import type { DamagedRecord } from "../../../shared/library/shelf.ts";
import { mapFiles, namesIn } from "../../files/durable-files.ts";
import { LIBRARY_FORMAT } from "../formats/upgrade.ts";
import { MANIFEST_FILE } from "../manifest.ts";
import { examine, problemWith } from "./inspect.ts";
import { MEDIA_FOLDERS, namesUnder, onDisk, type StoredFile, TEXT_FOLDERS } from "./stored-files.ts";

type TextFile = StoredFile & { bytes: Buffer };

/** The library at one moment. Only the texts are read then: the rest never changes, so saving can go on. */
export interface Snapshot {
  texts: TextFile[];
  media: StoredFile[];
  /** The files that are in neither list, because they cannot be read. */
  problems: DamagedRecord[];
}

function inMemory(file: StoredFile, bytes: Buffer): TextFile {
  return { ...file, bytes, read: async () => bytes, chunks: () => Readable.from([bytes]) };
}

export async function takeSnapshot(home: string): Promise<Snapshot> {
  const problems: DamagedRecord[] = [];
  const usable = async <Taken>(
    names: string[],
    take: (file: StoredFile) => Promise<Taken>,
  ): Promise<Taken[]> => {
    const taken = await mapFiles(onDisk(home, names), (file) =>
      take(file).catch((error: unknown) => void problems.push(problemWith(file.name, error))),
    );
    return taken.filter((file) => file !== undefined);
  };
  const readNow = async (file: StoredFile): Promise<TextFile> => inMemory(file, await file.read());

  // A backup is known by its manifest, so a sound one stands in for one that is not.
  const manifest = await usable([MANIFEST_FILE], (file) =>
    examine(file).then(
      () => readNow(file),
      async (error: unknown) => {
        problems.push(problemWith(file.name, error));
        const format = (await namesIn(join(home, "books"))).length ? 1 : LIBRARY_FORMAT;
        return inMemory(file, Buffer.from(JSON.stringify({ format })));
      },
    ),
  );
  const texts = await usable(await namesUnder(home, TEXT_FOLDERS), readNow);
  const media = await usable(await namesUnder(home, MEDIA_FOLDERS), (file) =>
    access(join(home, file.name), constants.R_OK).then(() => file),
  );
  return { texts: [...manifest, ...texts], media, problems };
}
