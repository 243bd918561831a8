import { readFile } from "node:fs/promises";
import { basename, extname, parse } from "node:path";
import { shell } from "electron";
import { checkedPicture } from "../../../codecs/carriers/picture.ts";
import { safeStem } from "../../../codecs/common/file-names.ts";
import { BOARD_EXTENSIONS, type LoadedFile } from "../../../shared/board/board.ts";
import type { BoardPicture, boardCalls } from "../../../shared/ipc/board.ts";
import type { Grant } from "../../../shared/ipc/declare.ts";
import type { Handlers } from "../../../shared/ipc/index.ts";
import { StudioError } from "../../../shared/studio-error.ts";
import { addToBoard, setBoardFolder } from "../../board/board-folder.ts";
import { boardSettings } from "../../board/board-settings.ts";
import { exportFolder, moodBoardPng } from "../../board/export-board.ts";
import { listFolder } from "../../board/folder.ts";
import { Ffmpeg } from "../../board/video/ffmpeg.ts";
import { writeDurably } from "../../files/durable-files.ts";
import { boardsOf } from "../board-service.ts";
import type { ShellContext } from "../context.ts";

const MEDIA_FILTER = { name: "Pictures and clips", extensions: Object.values(BOARD_EXTENSIONS).flat() };

export function boardHandlers(context: ShellContext): Handlers<typeof boardCalls> {
  const { library, imaging, dialogs, grants } = context;
  const boards = boardsOf(context);
  const settings = boardSettings(context.home);

  async function folderOf(id: string): Promise<string> {
    const { imagesDir } = await library.get(id);
    if (!imagesDir) throw new StudioError("no_board", "This persona has no image folder.");
    return imagesDir;
  }

  async function grantFolder(id: string): Promise<Grant | null> {
    const { imagesDir } = await library.get(id);
    return imagesDir ? grants.add(imagesDir) : null;
  }

  async function fileOf({ id, role, name }: BoardPicture): Promise<LoadedFile> {
    const files = boards.soFar(await folderOf(id))?.files;
    const file = files?.find((file) => file.role === role && file.name === name);
    if (file?.status !== "loaded")
      throw new StudioError("not_on_board", "That file is no longer on the board.");
    return file;
  }

  async function saveAs(name: string, bytes: () => Promise<Uint8Array>): Promise<string | null> {
    const extension = extname(name).slice(1);
    const filters = [{ name: extension.toUpperCase(), extensions: [extension] }];
    const path = await dialogs.saveFile({ defaultPath: name, filters });
    if (!path) return null;
    await writeDurably(path, await bytes());
    return basename(path);
  }

  return {
    async "board.load"({ id, refresh }) {
      const { imagesDir } = await library.get(id);
      if (!imagesDir) return null;
      const soFar = boards.soFar(imagesDir);
      if (soFar && !refresh) context.emit("board.progress", soFar);
      return refresh ? boards.refresh(imagesDir) : boards.snapshot(imagesDir);
    },
    "board.cancel": async ({ id }) => boards.cancel(await folderOf(id)),
    async "board.setFolder"({ id, token }) {
      const folder = token
        ? grants.pathOf(token)
        : await dialogs.openFolder({ title: "Choose an image folder" });
      if (!folder) return null;
      const before = await grantFolder(id);
      void boards.refresh(await setBoardFolder(library, id, folder));
      return before;
    },
    async "board.clearFolder"({ id }) {
      const before = await grantFolder(id);
      await library.organise([id], { imagesDir: null });
      return before;
    },
    async "board.reveal"({ id }) {
      const folder = await folderOf(id);
      await listFolder(folder);
      // Not `openPath`: a restored library could name a macOS app, which is a folder, and that would start it.
      shell.showItemInFolder(folder);
    },
    async "board.add"({ id, role, tokens }) {
      const paths =
        tokens?.map((token) => grants.pathOf(token)) ??
        (await dialogs.openFiles({ filters: [MEDIA_FILTER] }));
      return addToBoard(library, id, role, paths);
    },
    "board.original": async (picture) => boards.original(await fileOf(picture), picture.tile),
    async "board.asPortrait"(picture) {
      const bytes = await boards.original(await fileOf(picture), picture.tile);
      const { mime } = checkedPicture(bytes);
      return { role: "portrait", ref: await library.blobs.put(bytes), mime };
    },
    "board.asPng": async (file) => imaging.portraitPng(await readFile((await fileOf(file)).path)),
    async "board.saveImage"(wanted) {
      const { name, kind, path } = await fileOf(wanted);
      const suffix = kind === "video" ? "contact sheet" : "for models";
      return saveAs(`${parse(name).name} ${suffix}${extname(path)}`, () => readFile(path));
    },
    async "board.export"({ id, as }) {
      const { name } = (await library.get(id)).body;
      const board = await boards.withImages(await folderOf(id));
      if (as === "png")
        return saveAs(`${safeStem(name)} mood board.png`, () => moodBoardPng(board, name, imaging));
      const parent = await dialogs.openFolder({ title: "Export the board into", buttonLabel: "Export" });
      return parent ? basename(await exportFolder(board, name, parent)) : null;
    },
    "board.setup": async () => ({
      cache: await boards.cacheUsage(),
      ffmpegDir: (await settings.read()).ffmpegDir ?? null,
    }),
    "board.emptyCache": () => boards.emptyCache(),
    async "board.useFfmpeg"({ which }) {
      const title = "Choose the folder that holds ffmpeg and ffprobe";
      const ffmpegDir = which === "own" ? await dialogs.openFolder({ title }) : undefined;
      if (which === "own" && !ffmpegDir) return;
      if (ffmpegDir) await new Ffmpeg(ffmpegDir).check();
      await settings.write({ ffmpegDir });
      // Clips that the last ffmpeg could not read get another try.
      boards.stop();
    },
  };
}
