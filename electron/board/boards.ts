import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import {
  type Board,
  type BoardSource,
  type CacheUsage,
  type LoadedFile,
  loadedFiles,
} from "../../shared/board/board.ts";
import type { Imaging } from "../imaging/imaging.ts";
import { boardSettings } from "./board-settings.ts";
import { buildBoard } from "./build-board.ts";
import { BoardCache } from "./cache.ts";
import { checkSource } from "./load-source.ts";
import { clipFrame } from "./video/clip-sheet.ts";
import { Ffmpeg } from "./video/ffmpeg.ts";

export interface BoardsOptions {
  home: string;
  imaging: Imaging;
  /** How long one run of ffmpeg may take. */
  timeoutMs?: number;
  /** Called as files become ready, and last with the finished board. */
  onProgress?: (board: Board) => void;
}

export type BoardWithImages = Board & { images: (LoadedFile & { bytes: Uint8Array })[] };

interface Snapshot {
  finished: Promise<Board>;
  stop: AbortController;
  soFar?: Board;
}

/** A snapshot of each folder, taken on first use and kept until Refresh. Folders are not watched. */
export class Boards {
  readonly #options: BoardsOptions;
  readonly #cache: BoardCache;
  readonly #snapshots = new Map<string, Snapshot>();

  constructor(options: BoardsOptions) {
    this.#options = options;
    this.#cache = new BoardCache(join(options.home, "cache", "board"));
  }

  /** Faults are part of the board, in its `error` and each file's `reason`; they are never thrown. */
  snapshot(directory: string): Promise<Board> {
    return this.#snapshots.get(resolve(directory))?.finished ?? this.refresh(directory);
  }

  refresh(directory: string): Promise<Board> {
    const path = resolve(directory);
    this.cancel(path);
    const stop = new AbortController();
    const finished = this.#build(path, stop);
    this.#snapshots.set(path, { finished, stop });
    return finished;
  }

  cancel(directory: string): void {
    this.#snapshots.get(resolve(directory))?.stop.abort();
  }

  /** The board as far as it is built, without waiting for the rest. */
  soFar(directory: string): Board | undefined {
    return this.#snapshots.get(resolve(directory))?.soFar;
  }

  /** The snapshot with the bytes of each loaded image. Images that have left the cache are made again. */
  async withImages(directory: string): Promise<BoardWithImages> {
    const read = async (board: Board): Promise<BoardWithImages> => ({
      ...board,
      images: await Promise.all(
        loadedFiles(board).map(async (file) => ({ ...file, bytes: await readFile(file.path) })),
      ),
    });
    return read(await this.snapshot(directory)).catch(async () => read(await this.refresh(directory)));
  }

  /** At source resolution: a still's own bytes, or the frame behind one tile of a sheet as a PNG. */
  async original(file: BoardSource, tile = 0): Promise<Uint8Array> {
    await checkSource(file);
    return file.kind === "image" ? readFile(file.source) : clipFrame(file.source, tile, await this.#ffmpeg());
  }

  cacheUsage(): Promise<CacheUsage> {
    return this.#cache.usage();
  }

  async emptyCache(): Promise<void> {
    this.stop();
    await this.#cache.empty();
  }

  /** Ends every job and forgets every snapshot. */
  stop(): void {
    for (const { stop } of this.#snapshots.values()) stop.abort();
    this.#snapshots.clear();
  }

  async #build(directory: string, stop: AbortController): Promise<Board> {
    const ffmpeg = await this.#ffmpeg();
    const isLatest = (): boolean => (this.#snapshots.get(directory)?.stop ?? stop) === stop;
    const onProgress = (board: Board): void => {
      if (!isLatest()) return;
      const snapshot = this.#snapshots.get(directory);
      if (snapshot) snapshot.soFar = board;
      this.#options.onProgress?.(board);
    };
    const { imaging } = this.#options;
    const board = await buildBoard(directory, {
      cache: this.#cache,
      imaging,
      ffmpeg,
      signal: stop.signal,
      onProgress,
    });
    // Whoever waited for a build that Refresh replaced gets the new one, not half a board.
    if (!isLatest()) return this.snapshot(directory);
    onProgress(board);
    return board;
  }

  /** Read for each job, so that a change of setting needs no restart. */
  async #ffmpeg(): Promise<Ffmpeg> {
    const { ffmpegDir } = await boardSettings(this.#options.home).read();
    return new Ffmpeg(ffmpegDir, this.#options.timeoutMs);
  }
}
