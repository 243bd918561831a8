import { z } from "zod";
import { backUp } from "../library/safekeeping/backup.ts";
import { restoreBackup } from "../library/safekeeping/restore.ts";
import { defineUseCase } from "./use-case.ts";

export { backupFileName } from "../library/safekeeping/backup.ts";

const zipFile = z.object({ file: z.string() });

export const backUpLibrary = defineUseCase(zipFile, ({ library }, { file }) => backUp(library, file));

export const restoreLibrary = defineUseCase(zipFile, ({ library }, { file }) => restoreBackup(library, file));
