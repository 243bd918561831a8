import { basename } from "node:path";
import { z } from "zod";
import { stemOf } from "../../codecs/common/file-names.ts";
import { readLorebookEntries } from "../../codecs/common/lorebooks.ts";
import { asLorebook } from "../../codecs/read/found.ts";
import { transferCalls } from "../../shared/ipc/transfer.ts";
import { readWithinLimit } from "../files/disk-folder.ts";
import { defineUseCase } from "./use-case.ts";

export const listLorebooks = defineUseCase(z.void(), ({ library }) => library.lorebooks.list());

export const readLorebook = defineUseCase(
  transferCalls["lorebook.read"].input,
  async ({ library }, { id }) => {
    const { bytes, ...summary } = await library.lorebooks.read(id);
    return { ...summary, entries: readLorebookEntries(bytes) };
  },
);

export const addLorebook = defineUseCase(z.object({ path: z.string() }), ({ library }, { path }) =>
  library.lorebooks.put(asLorebook({ name: stemOf(basename(path)), bytes: readWithinLimit(path) })),
);
