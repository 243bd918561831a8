import { basename, extname } from "node:path";
import { shell } from "electron";
import { safeStem } from "../../../codecs/common/file-names.ts";
import { BOARD_EXTENSIONS } from "../../../shared/board/board.ts";
import type { boardCalls } from "../../../shared/ipc/board.ts";
import type { Grant } from "../../../shared/ipc/declare.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import { writeDurably } from "../../files/durable-files.ts";
import {
  addBoardFiles,
  boardSetup,
  cancelBoard,
  changeBoard,
  checkFolder,
  chooseFfmpeg,
  clearBoard,
  emptyBoardCache,
  loadBoard,
  placeOf,
  setBoard,
  stepBoard,
} from "../../use-cases/board.ts";
import { readPersona } from "../../use-cases/personas.ts";
import type { ShellContext } from "../context.ts";
import { served } from "./served.ts";

/** Showing a board needs none of these. */
const pictures = (): Promise<typeof import("../../use-cases/board-pictures.ts")> =>
  import("../../use-cases/board-pictures.ts");

const MEDIA_FILTER = { name: "Pictures and clips", extensions: Object.values(BOARD_EXTENSIONS).flat() };

export function boardHandlers(context: ShellContext): Handlers<typeof boardCalls> {
  const { dialogs, grants } = context;

  async function grantFolder(id: string): Promise<Grant | null> {
    const { imagesDir } = await readPersona(context, { id });
    return imagesDir ? grants.add(imagesDir) : null;
  }

  async function saveAs(name: string, bytes: () => Uint8Array | Promise<Uint8Array>): Promise<string | null> {
    const extension = extname(name).slice(1);
    const filters = [{ name: extension.toUpperCase(), extensions: [extension] }];
    const path = await dialogs.saveFile({ about: "exports", defaultPath: name, filters });
    if (!path) return null;
    await writeDurably(path, await bytes());
    return basename(path);
  }

  return {
    ...served(context, {
      "board.load": loadBoard,
      "board.change": changeBoard,
      "board.step": stepBoard,
      "board.cancel": cancelBoard,
      "board.setup": boardSetup,
      "board.emptyCache": emptyBoardCache,
    }),
    "board.original": async (input) => (await pictures()).boardOriginal(context, input),
    "board.asPortrait": async (input) => (await pictures()).portraitFromBoard(context, input),
    "board.asPng": async (input) => (await pictures()).boardImageAsPng(context, input),
    async "board.setFolder"({ id, token }) {
      const directory = token
        ? grants.pathOf(token)
        : await dialogs.openFolder({ about: "pictures", title: "Choose an image folder" });
      if (!directory) return null;
      const before = await grantFolder(id);
      await setBoard(context, { id, directory });
      return before;
    },
    async "board.clearFolder"({ id }) {
      const before = await grantFolder(id);
      await clearBoard(context, { id });
      return before;
    },
    async "board.reveal"({ id }) {
      const { imagesDir: directory } = await placeOf(context, id);
      await checkFolder(context, { directory });
      // Not `openPath`: a restored library could name a macOS app, which is a folder, and that would start it.
      shell.showItemInFolder(directory);
    },
    async "board.add"({ id, role, tokens }) {
      const paths =
        tokens?.map((token) => grants.pathOf(token)) ??
        (await dialogs.openFiles({ about: "pictures", filters: [MEDIA_FILTER] }));
      return addBoardFiles(context, { id, role, paths });
    },
    async "board.saveImage"(wanted) {
      const { name, bytes } = await (await pictures()).boardImageAsFile(context, wanted);
      return saveAs(name, () => bytes);
    },
    async "board.export"({ id, as }) {
      const { drawMoodBoard, exportBoard } = await pictures();
      const { name } = (await readPersona(context, { id })).body;
      if (as === "png")
        return saveAs(`${safeStem(name)} mood board.png`, () => drawMoodBoard(context, { id }));
      const parent = await dialogs.openFolder({
        about: "exports",
        title: "Export the board into",
        buttonLabel: "Export",
      });
      return parent ? basename(await exportBoard(context, { id, parent })) : null;
    },
    async "board.useFfmpeg"({ which }) {
      const title = "Choose the folder that holds ffmpeg and ffprobe";
      const ffmpegDir = which === "own" ? await dialogs.openFolder({ about: "apps", title }) : undefined;
      if (which === "bundled" || ffmpegDir) await chooseFfmpeg(context, { ffmpegDir });
    },
  };
}
