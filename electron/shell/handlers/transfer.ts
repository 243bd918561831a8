import { basename } from "node:path";
import { stemOf } from "../../../codecs/common/file-names.ts";
import { keptValues } from "../../../codecs/common/kept-values.ts";
import { readLorebookEntries } from "../../../codecs/common/lorebooks.ts";
import { previewPersona } from "../../../codecs/preview/preview.ts";
import { asBook } from "../../../codecs/read/found.ts";
import { platformOf } from "../../../codecs/registry.ts";
import { extrasOf, rowIn } from "../../../codecs/write/outgoing.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import { loadExportable } from "../../export/export.ts";
import { readWithinLimit } from "../../files/disk-folder.ts";
import type { ShellContext } from "../context.ts";
import { exportHandlers } from "./export.ts";
import { importHandlers } from "./import.ts";
import { sillyTavernHandlers } from "./sillytavern.ts";

export function transferHandlers(context: ShellContext): Handlers<typeof transferCalls> {
  const { library, dialogs } = context;
  return {
    ...importHandlers(context),
    ...exportHandlers(context),
    ...sillyTavernHandlers(context),
    "preview.build": async ({ id, draft, lens, style }) =>
      previewPersona({ ...(await loadExportable(library, id)), draft }, { lens, style, now: new Date() }),
    "source.kept": async ({ id }) => {
      const persona = await loadExportable(library, id);
      if (!persona.source) return null;
      const { codec, file } = persona.source.file;
      const values = keptValues(codec, rowIn(persona.source));
      return { app: platformOf(codec).label, fileName: file.name, promptExtras: extrasOf(persona), values };
    },
    "lorebook.list": () => library.books.list(),
    "lorebook.read": async ({ id }) => {
      const { bytes, ...summary } = await library.books.read(id);
      return { ...summary, entries: readLorebookEntries(bytes) };
    },
    "lorebook.pick": async () => {
      const path = await dialogs.openFile({
        title: "Choose a lorebook",
        filters: [{ name: "Lorebooks", extensions: ["json"] }],
      });
      return path
        ? library.books.put(asBook({ name: stemOf(basename(path)), bytes: readWithinLimit(path) }))
        : null;
    },
  };
}
