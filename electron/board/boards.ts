import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { isEqual } from "es-toolkit";
import pLimit, { type LimitFunction } from "p-limit";
import {
  type Board,
  type BoardFile,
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
import { type BoardPlace, type Plan, planBoard } from "./plan.ts";
import { Thumbnails } from "./thumbnails.ts";
import { Ffmpeg } from "./video/ffmpeg.ts";

export interface BoardsOptions {
  home: string;
  imaging: Imaging;
  /** How long one run of ffmpeg may take. */
  timeoutMs?: number;
  cacheBytes?: number;
  /** Called as files become ready, and last with the finished board. */
  onProgress?: (board: Board, id?: string) => void;
}

export type BoardWithImages = Board & { images: (LoadedFile & { bytes: Uint8Array })[] };

interface Snapshot {
  plan: Plan;
  finished: Promise<Board>;
  stop: AbortController;
  soFar?: Board;
}

/** A bare path is a folder with no persona, and so with no choices. */
type Where = BoardPlace | string;

const placeOf = (where: Where): BoardPlace => (typeof where === "string" ? { imagesDir: where } : where);

function ownerOf(where: Where): string {
  const { id, imagesDir } = placeOf(where);
  return id ?? resolve(imagesDir);
}

/** The loaded files of an earlier snapshot that have not changed, by their slot in `plan`. */
function stillGood(earlier: Snapshot | undefined, plan: Plan): (BoardFile | undefined)[] {
  const loaded = loadedFiles(earlier?.soFar ?? { files: [] });
  const unchanged = new Set(earlier?.plan.fingerprints);
  return plan.slotted.map((source, slot) => {
    const file = loaded.find((each) => each.source === source.source);
    return file && unchanged.has(plan.fingerprints[slot] ?? "") ? { ...file, ...source } : undefined;
  });
}

/** A snapshot of each board. Folders are not watched: each use checks it against the listing and the choices. */
export class Boards {
  readonly thumbnails: Thumbnails;
  readonly #options: BoardsOptions;
  readonly #cache: BoardCache;
  readonly #snapshots = new Map<string, Snapshot>();
  /** Checks of one board go in the order of asking, so that an older one never replaces a newer. */
  readonly #turns = new Map<string, LimitFunction>();

  constructor(options: BoardsOptions) {
    this.#options = options;
    this.#cache = new BoardCache(join(options.home, "cache", "board"), options.cacheBytes);
    this.thumbnails = new Thumbnails(this.#cache, options.imaging, (file, tile) => this.original(file, tile));
  }

  /** Faults are part of the board, in its `error` and each file's `reason`; they are never thrown. */
  snapshot(where: Where): Promise<Board> {
    return this.#check(where, { anew: false });
  }

  /** Also tries again what failed or was cancelled. */
  refresh(where: Where): Promise<Board> {
    return this.#check(where, { anew: true });
  }

  cancel(where: Where): void {
    this.#snapshots.get(ownerOf(where))?.stop.abort();
  }

  /** The board as far as it is built, without waiting for the rest. */
  soFar(where: Where): Board | undefined {
    return this.#snapshots.get(ownerOf(where))?.soFar;
  }

  /** The snapshot with the bytes of each loaded image. Images that have left the cache are made again. */
  async withImages(where: Where): Promise<BoardWithImages> {
    const read = async (board: Board): Promise<BoardWithImages> => ({
      ...board,
      images: await Promise.all(
        loadedFiles(board).map(async (file) => ({ ...file, bytes: await readFile(file.path) })),
      ),
    });
    return read(await this.snapshot(where)).catch(async () => read(await this.refresh(where)));
  }

  /** At source resolution: a still's own bytes, or the frame behind one tile of a sheet as a PNG. */
  async original(file: BoardSource & Partial<Pick<BoardFile, "timestamps">>, tile = 0): Promise<Uint8Array> {
    await checkSource(file);
    if (file.kind === "video") {
      const { clipFrame } = await import("./video/clip-sheet.ts");
      return clipFrame(file.source, tile, await this.#ffmpeg());
    }
    const bytes = await readFile(file.source);
    return file.timestamps ? this.#options.imaging.animationFrame(bytes, tile) : bytes;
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

  async #check(where: Where, { anew }: { anew: boolean }): Promise<Board> {
    const owner = ownerOf(where);
    const inTurn = this.#turns.get(owner) ?? pLimit(1);
    this.#turns.set(owner, inTurn);
    const { finished } = await inTurn(async () => {
      const plan = await planBoard(this.#options.home, placeOf(where));
      const earlier = this.#snapshots.get(owner);
      // Any process may have trimmed or emptied the cache.
      const isSound =
        !anew && loadedFiles(earlier?.soFar ?? { files: [] }).every(({ path }) => existsSync(path));
      if (earlier && isSound && isEqual(earlier.plan, plan)) return earlier;
      earlier?.stop.abort();
      const stop = new AbortController();
      const kept = stillGood(isSound ? earlier : undefined, plan);
      const snapshot = { plan, stop, finished: this.#build(where, plan, kept, stop) };
      this.#snapshots.set(owner, snapshot);
      return snapshot;
    });
    return finished;
  }

  async #build(
    where: Where,
    plan: Plan,
    kept: (BoardFile | undefined)[],
    stop: AbortController,
  ): Promise<Board> {
    const ffmpeg = await this.#ffmpeg();
    const latest = (): Snapshot | undefined => this.#snapshots.get(ownerOf(where));
    const onProgress = (board: Board): void => {
      const snapshot = latest();
      if (snapshot && snapshot.stop !== stop) return;
      if (snapshot) snapshot.soFar = board;
      this.#options.onProgress?.(board, placeOf(where).id);
    };
    const { imaging } = this.#options;
    const board = await buildBoard(plan, {
      cache: this.#cache,
      imaging,
      ffmpeg,
      kept,
      signal: stop.signal,
      onProgress,
    });
    await this.#cache.trimIfDue();
    // Whoever waited for a build that was replaced gets the new one, not half a board.
    const successor = latest();
    if (successor && successor.stop !== stop) return successor.finished;
    onProgress(board);
    return board;
  }

  /** Read for each job, so that a change of setting needs no restart. */
  async #ffmpeg(): Promise<Ffmpeg> {
    const { ffmpegDir } = await boardSettings(this.#options.home).read();
    return new Ffmpeg(ffmpegDir, this.#options.timeoutMs);
  }
}
