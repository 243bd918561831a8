import { basename, join } from "node:path";
import { shell } from "electron";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { libraryCalls } from "../../../shared/ipc/library.ts";
import { shelfPreferences } from "../../../shared/library/shelf.ts";
import { settingsFile } from "../../files/settings.ts";
import { shelfPage } from "../../library/shelf-page.ts";
import type { ShellContext } from "../context.ts";

const BACKUP_FILTERS = [{ name: "Library backup", extensions: ["zip"] }];
/** The shelf shows the cached index at once. Checking it against the disk waits until start-up is over. */
const FIRST_RESCAN_MS = 1000;

function followDisk({ library, emit, window, log }: ShellContext): void {
  library.watch((ids) => emit("library.changed", { ids }));
  const rescan = (): void =>
    void library
      .rescan()
      .then(() => library.catalogue.prepareSearch())
      .catch((error) => log.error("A rescan failed", error));
  setTimeout(() => {
    if (window().isDestroyed()) return;
    rescan();
    // Network and synced folders do not always report their changes.
    window().on("focus", rescan);
  }, FIRST_RESCAN_MS);
}

export function libraryHandlers(context: ShellContext): Handlers<typeof libraryCalls> {
  const { home, library, dialogs } = context;
  const preferences = settingsFile(home, "shelf", shelfPreferences);
  followDisk(context);

  return {
    "persona.load": ({ id }) => library.load(id),
    "persona.save": ({ id, draft, revision }) => library.save(id, draft, revision),
    async "persona.create"({ draft = { body: { name: "", content: "" } }, ...filing }) {
      const [id] = await library.add([{ ...draft, ...filing }]);
      return id as string;
    },
    "persona.duplicate": ({ ids }) => library.duplicate(ids),
    "persona.organise": ({ ids, changes }) => library.organise(ids, changes),
    "persona.commonTags": ({ ids }) => library.catalogue.commonTags(ids),
    "persona.trash": ({ ids }) => library.trash(ids),
    "persona.restore": ({ ids }) => library.restore(ids),
    async "persona.purge"({ ids }) {
      const { purge } = await import("../../library/purge.ts");
      // Pasted text waits there as a file.
      context.grants.clearSpool();
      return purge(library, ids);
    },
    "persona.opened": ({ id }) => (library.readOnly ? undefined : library.recents.note(id)),

    "library.overview": () => library.overview(),
    async "library.backUp"() {
      const { backUp, backupFileName } = await import("../../library/backup.ts");
      const file = await dialogs.saveFile({
        title: "Back up library",
        defaultPath: backupFileName(),
        filters: BACKUP_FILTERS,
      });
      if (!file) return null;
      await backUp(library, file);
      return basename(file);
    },
    async "library.restore"() {
      const file = await dialogs.openFile({ title: "Restore from backup", filters: BACKUP_FILTERS });
      if (!file) return null;
      const { restoreBackup } = await import("../../library/restore.ts");
      return restoreBackup(library, file);
    },
    async "library.reveal"({ damagedFile }) {
      const damaged = (await library.overview()).damaged.find(({ file }) => file === damagedFile);
      shell.showItemInFolder(join(home, damaged?.file ?? "library.json"));
    },

    async "shelf.start"() {
      const [last] = await library.recents.ids();
      const found = last ? await library.records.find(last).catch(() => undefined) : undefined;
      return {
        preferences: await preferences.read(),
        lastOpened: found?.place === "personas" ? last : undefined,
      };
    },
    "shelf.remember": (chosen) => preferences.write(chosen),
    "shelf.page": ({ query, offset, limit }) => shelfPage(library, query, offset, limit),
    "shelf.ids": async (query) => (await library.list(query)).map(({ id }) => id),

    "history.list": ({ id }) => library.history.list(id),
    "history.keep": ({ id }) => library.keepVersion(id),
  };
}
