/** The image board's rules, and what a snapshot of a folder looks like. */
export const BOARD_ROLES = ["appearance", "vibe"] as const;
export type BoardRole = (typeof BOARD_ROLES)[number];
export type MediaKind = "image" | "video";

const KIB = 1024;
const MIB = 1024 * KIB;

export const BOARD_LIMITS = {
  slots: 8,
  sourceBytes: { image: 10 * MIB, video: 256 * MIB },
  videoSeconds: 600,
  stillEdge: 1024,
  tileEdge: 400,
  /** As base64, which is how images travel to a model. */
  imagePayload: 128 * KIB,
  boardPayload: MIB,
  cacheBytes: 256 * MIB,
} as const;

export const SHEET = { columns: 5, rows: 2, tiles: 10 } as const;

export const BOARD_EXTENSIONS: Record<MediaKind, string[]> = {
  image: ["png", "jpg", "jpeg", "webp", "gif"],
  video: ["mov", "mp4", "webm"],
};

/** What a model gets for one source: a still, or the contact sheet of a clip or an animation. */
export interface BoardImage {
  path: string;
  mime: "image/jpeg" | "image/png";
  width: number;
  height: number;
  /** The length of its base64. */
  encodedBytes: number;
  /** When each tile's frame starts, in seconds from the clip's first frame. Null for a still. */
  timestamps: number[] | null;
  duration: number | null;
}

export interface BoardSource {
  /** Its path within the folder, with `/`. The user's choices go by this. */
  key: string;
  name: string;
  role: BoardRole;
  kind: MediaKind;
  /** The original's path. */
  source: string;
}

/** `reason` is for people and `code` for programs. A loaded file may have them too, as a caveat. */
export interface Remark {
  code: string | null;
  reason: string | null;
}

export type LoadedFile = BoardSource & Remark & BoardImage & { status: "loaded"; hash: string };

/** `pending` occurs only while a board is being built. */
export type UnloadedFile = BoardSource &
  Remark &
  Record<keyof BoardImage | "hash", null> & { status: "pending" | "skipped" | "error" };

export type BoardFile = LoadedFile | UnloadedFile;

export interface Board {
  directory: string;
  /** Of the loaded images, their order and their roles. File names play no part. */
  hash: string;
  encodedBytes: number;
  /** Why the folder itself could not be read. */
  error: string | null;
  /** Those with a slot in the order in which they are sent, then the others. */
  files: BoardFile[];
  /** Pictures and clips in formats that the board does not take. */
  ignored: string[];
  /** Folders within it that are passed over. */
  subfolders: string[];
  /** The studio made the folder, so files may be removed from it. */
  inLibrary: boolean;
  /** The keys of files that were removed, and can be restored. */
  removed: string[];
}

export interface CacheUsage {
  bytes: number;
  images: number;
}

export const ROLE_LABELS: Record<BoardRole, string> = { appearance: "Appearance", vibe: "Vibe" };

export function extensionOf(name: string): string {
  return /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

export function kindOf(name: string): MediaKind | undefined {
  return (["image", "video"] as const).find((kind) => BOARD_EXTENSIONS[kind].includes(extensionOf(name)));
}

export function loadedFiles(board: Pick<Board, "files">): LoadedFile[] {
  return board.files.filter((file) => file.status === "loaded");
}

/** It waits for a slot, or the user has left it out. */
export function isSpare({ code }: Remark): boolean {
  return code === "count_limit" || code === "left_out";
}

/** A broken file keeps its slot, so that mending it never pushes another one out. */
export function hasSlot(file: Remark): boolean {
  return !isSpare(file) && file.code !== "folder_unreadable";
}

export function slotsUsed(board: Pick<Board, "files">): number {
  return board.files.filter(hasSlot).length;
}

export function formatBytes(bytes: number): string {
  return bytes < MIB ? `${Math.ceil(bytes / KIB)} KiB` : `${Number((bytes / MIB).toFixed(1))} MiB`;
}

/** 83.25 becomes `1:23.25`. */
export function formatTimestamp(seconds: number): string {
  const hundredths = Math.round(seconds * 100);
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
}
