import { basename } from "node:path";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { safekeepingCalls } from "../../../shared/ipc/safekeeping.ts";
import { backUpLibrary, backupFileName, restoreLibrary } from "../../use-cases/backup.ts";
import { interruptedRestore } from "../../use-cases/open-studio.ts";
import {
  adoptCopy,
  checkWholeLibrary,
  chooseDailyBackupFolder,
  conflictCopies,
  dailyBackupStatus,
  dismissUnfinishedRestore,
} from "../../use-cases/upkeep.ts";
import type { ShellContext } from "../context.ts";
import { startUpkeep } from "../upkeep.ts";
import { served } from "./served.ts";

const FILTERS = [{ name: "Library backup", extensions: ["zip"] }];

export function safekeepingHandlers(context: ShellContext): Handlers<typeof safekeepingCalls> {
  const { dialogs } = context;
  const backUpIfDue = startUpkeep(context);
  const setFolder = (folder: string | null): Promise<void> =>
    chooseDailyBackupFolder(context, { folder }).then(backUpIfDue);

  return {
    ...served(context, {
      "library.dismissRestore": dismissUnfinishedRestore,
      "library.check": checkWholeLibrary,
      "library.conflictCopies": conflictCopies,
      "library.adoptCopy": adoptCopy,
      "dailyBackup.status": dailyBackupStatus,
    }),
    async "library.backUp"() {
      const file = await dialogs.saveFile({
        about: "backups",
        title: "Back up library",
        defaultPath: backupFileName(),
        filters: FILTERS,
      });
      return file ? { ...(await backUpLibrary(context, { file })), file: basename(file) } : null;
    },
    async "library.restore"() {
      const file = await dialogs.openFile({
        about: "backups",
        title: "Restore from backup",
        filters: FILTERS,
      });
      return file ? restoreLibrary(context, { file }) : null;
    },
    async "library.finishRestore"() {
      const file = await interruptedRestore(context);
      return file ? restoreLibrary(context, { file }) : null;
    },
    async "dailyBackup.choose"() {
      const folder = await dialogs.openFolder({
        about: "backups",
        title: "Choose a folder for daily backups",
      });
      if (folder) await setFolder(folder);
    },
    "dailyBackup.retry": backUpIfDue,
    "dailyBackup.turnOff": () => setFolder(null),
  };
}
