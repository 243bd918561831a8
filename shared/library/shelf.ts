import { z } from "zod";
import type { Crop } from "../persona/persona.ts";

export const SORTS = ["name", "edited", "added"] as const;
export type Sort = (typeof SORTS)[number];

export const shelfScope = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["all", "favourites", "recent", "trash"]) }),
  z.object({ kind: z.enum(["folder", "tag"]), name: z.string() }),
]);
export type ShelfScope = z.infer<typeof shelfScope>;

/** How a persona stands with the connected apps. */
const SYNC_STATES = ["attention", "waiting", "in-step", "unconnected"] as const;

const shelfFilter = z.object({
  /** A platform that has a copy of it. */
  app: z.string().optional(),
  state: z.enum(SYNC_STATES).optional(),
  /** The links that their connections know to be in trouble or to wait, which no record says. */
  links: z.record(z.string(), z.enum(["attention", "waiting"])).optional(),
  /** It has neither a folder nor a tag. */
  isUnfiled: z.boolean().optional(),
});
export type ShelfFilter = z.infer<typeof shelfFilter>;

export const shelfQuery = z.object({
  search: z.string().default(""),
  scope: shelfScope.default({ kind: "all" }),
  sort: z.enum(SORTS).default("name"),
  filter: shelfFilter.optional(),
});
export type ShelfQuery = z.infer<typeof shelfQuery>;

export const shelfPreferences = z.object({
  sort: z.enum(SORTS).default("name"),
  view: z.enum(["list", "grid"]).default("list"),
  blurMature: z.boolean().default(false),
  lens: z.string().default("full"),
  /** By persona, the id of the variant that was last on show. */
  chosenVariants: z.record(z.string(), z.string()).default({}),
});
export type ShelfPreferences = z.infer<typeof shelfPreferences>;

/** As much of a persona as a list needs. */
export interface PersonaSummary {
  id: string;
  name: string;
  /** The tagline, or else the start of the brief or of the text. */
  subtitle: string;
  /** The same without the name and headings that the text opens with, if it has any. */
  blurb?: string;
  /** The names of its variants. */
  variants?: string[];
  /** The platforms that have a copy of it. */
  platforms?: string[];
  portrait?: string;
  crop?: Crop;
  color?: string;
  /** Rated mature or explicit. */
  mature: boolean;
  /** The app it came from. */
  source?: string;
  /** Its copies in connected apps. One is waiting when the persona has changed since it was last synced. */
  apps?: {
    link: string;
    connection: string;
    isWaiting: boolean;
    lorebooks?: { key: string; members: string[] }[];
  }[];
  tags: string[];
  folder?: string;
  favourite: boolean;
  createdAt: string;
  updatedAt: string;
}

/** Where a persona is filed. */
export interface Filed extends Pick<PersonaSummary, "id" | "name" | "tags" | "folder" | "favourite"> {
  trashed: boolean;
}

export interface Excerpt {
  before: string;
  match: string;
  after: string;
}

export interface ShelfRow extends PersonaSummary {
  /** What tells this persona from others of the same name. */
  distinction?: string;
  /** The words around a search match that the name does not show. */
  excerpt?: Excerpt;
}

export interface ShelfPage {
  total: number;
  offset: number;
  rows: ShelfRow[];
}

export interface Counted {
  name: string;
  count: number;
}

export interface DamagedRecord {
  /** Relative to the library's folder. */
  file: string;
  reason: string;
  /** Nothing is wrong with it: a later release wrote it. */
  isNewer?: boolean;
}

export interface LibraryOverview {
  home: string;
  /** Why nothing can be changed, when that is so. */
  readOnly?: string;
  total: number;
  favourites: number;
  trashed: number;
  folders: Counted[];
  tags: Counted[];
  /** By id. */
  platforms: Counted[];
  damaged: DamagedRecord[];
  /** Second files that a sync client left beside records, relative to the library's folder. */
  conflictCopies: string[];
  /** The backup whose restore was cut short. */
  unfinishedRestore?: string;
}

/** Marks the version that was set aside when two edits met. */
export const CONFLICT_TAG = "conflict";

export const MAX_LABEL_LENGTH = 200;
const label = z.string().trim().min(1).max(MAX_LABEL_LENGTH);

/** Changes to where a persona is filed. `null` clears a setting; a key left out is left alone. */
export const organisation = z.object({
  tags: z.array(label).optional(),
  addTags: z.array(label).optional(),
  removeTags: z.array(z.string()).optional(),
  folder: label.nullable().optional(),
  favourite: z.boolean().optional(),
});
export type Organisation = z.infer<typeof organisation>;
