import { join } from "node:path";
import { shell } from "electron";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { libraryCalls } from "../../../shared/ipc/library.ts";
import {
  createPersona,
  duplicatePersonas,
  keepVersion,
  listVersions,
  loadPersona,
  organisePersonas,
  purgePersonas,
  restorePersonas,
  savePersona,
  savePersonaIfCurrent,
  trashPersonas,
} from "../../use-cases/personas.ts";
import {
  commonTags,
  libraryOverview,
  listPersonas,
  noteOpened,
  readFiling,
  readShelfPage,
  rememberShelf,
  shelfAsLeft,
} from "../../use-cases/shelf.ts";
import type { ShellContext } from "../context.ts";
import { followDisk } from "../follow-disk.ts";
import { served } from "./served.ts";

export function libraryHandlers(context: ShellContext): Handlers<typeof libraryCalls> {
  const { home, grants } = context;
  followDisk(context);

  return {
    ...served(context, {
      "persona.load": loadPersona,
      "persona.save": savePersona,
      "persona.saveIfCurrent": savePersonaIfCurrent,
      "persona.create": createPersona,
      "persona.duplicate": duplicatePersonas,
      "persona.organise": organisePersonas,
      "persona.commonTags": commonTags,
      "persona.trash": trashPersonas,
      "persona.restore": restorePersonas,
      "persona.opened": noteOpened,
      "library.overview": libraryOverview,
      "shelf.start": shelfAsLeft,
      "shelf.remember": rememberShelf,
      "shelf.page": readShelfPage,
      "shelf.filing": readFiling,
      "history.list": listVersions,
      "history.keep": keepVersion,
    }),
    "shelf.ids": async (query) => (await listPersonas(context, query)).map(({ id }) => id),
    "persona.purge"(input) {
      // Pasted text waits there as a file.
      grants.clearSpool();
      return purgePersonas(context, input);
    },
    async "library.reveal"({ damagedFile }) {
      const { damaged, conflictCopies } = await libraryOverview(context);
      const known = [...damaged.map(({ file }) => file), ...conflictCopies].find(
        (file) => file === damagedFile,
      );
      shell.showItemInFolder(join(home, known ?? "library.json"));
    },
  };
}
