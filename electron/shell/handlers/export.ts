import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { clipboard, nativeImage, shell } from "electron";
import type { NamedBytes } from "../../../codecs/carriers/bytes.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import type { transferCalls } from "../../../shared/ipc/transfer.ts";
import { lensFor } from "../../../shared/lenses/platform-fields.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { type SavedFiles, saveFiles } from "../../files/save-files.ts";
import { exportFiles, exportTargets, showExport, tryExport } from "../../use-cases/export.ts";
import { showPersona } from "../../use-cases/personas.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

type All = Handlers<typeof transferCalls>;

const DRAG_ICON_HEIGHT = 96;

async function askAndSave({ dialogs }: ShellContext, files: NamedBytes[]): Promise<SavedFiles | undefined> {
  const [only, ...more] = files;
  if (only && !more.length) {
    const path = await dialogs.saveFile({ about: "exports", title: "Export", defaultPath: only.name });
    if (!path) return undefined;
    const saved = await saveFiles(dirname(path), [{ ...only, name: basename(path) }], "replace");
    return { ...saved, pathOf: new Map(saved.paths.map((savedAt) => [only.name, savedAt])) };
  }
  const folder = await dialogs.openFolder({
    title: `Save ${files.length} files in`,
    about: "exports",
    buttonLabel: "Save here",
  });
  return folder ? saveFiles(folder, files, "number") : undefined;
}

let lastSaved: string | undefined;

/** Asks where to save. Null when the user cancels. */
export async function saveExport(
  context: ShellContext,
  files: NamedBytes[],
  link: (pathOf: Map<string, string>) => Promise<void>,
): Promise<{ folder: string; fileNames: string[] } | null> {
  const saved = await askAndSave(context, files);
  if (!saved) return null;
  await link(saved.pathOf);
  if (saved.failures.length) throw saved.failures[0];
  lastSaved = saved.paths[0] as string;
  return { folder: dirname(lastSaved), fileNames: saved.paths.map((path) => basename(path)) };
}

export function exportHandlers(context: ShellContext): Pick<All, keyof All & `export.${string}`> {
  const { home } = context;
  const dragFolder = join(home, "cache", "dragged");
  context.onQuit(() => rm(dragFolder, { recursive: true, force: true }));

  return {
    ...served(context, {
      "export.targets": exportTargets,
      "export.plan": tryExport,
      "export.show": showExport,
    }),
    "export.copyFile": async (request) => {
      const [file] = await showExport(context, request);
      if (file?.text === undefined) throw new StudioError("refused", "There is no text to copy.");
      await clipboard.writeText(file.text);
    },
    "export.save": async (request) => {
      const { files, refused, cautions, steps, link } = await exportFiles(context, request);
      const refusals = refused.map(({ message }) => message);
      if (!files.length) throw new StudioError("refused", refusals.join(" "));
      const saved = await saveExport(context, files, link);
      return saved && { ...saved, steps, refusals, cautions };
    },
    "export.reveal": () => void (lastSaved && shell.showItemInFolder(lastSaved)),
    "export.copyText": async (persona) => clipboard.writeText((await showPersona(context, persona)).text),
    "export.dragOut": async ({ id, variant }) => {
      const { files, refused, link } = await exportFiles(context, {
        ids: [id],
        target: lensFor("full").target,
        options: { variant },
      });
      if (!files[0]) throw new StudioError("refused", refused[0]?.message ?? "");
      await mkdir(dragFolder, { recursive: true });
      const { paths, failures } = await saveFiles(await mkdtemp(join(dragFolder, "card-")), files, "replace");
      if (!paths[0]) throw failures[0];
      const icon = nativeImage.createFromPath(paths[0]).resize({ height: DRAG_ICON_HEIGHT });
      context.window().webContents.startDrag({ file: paths[0], icon });
      await link();
    },
  };
}
